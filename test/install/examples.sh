#!/usr/bin/env bash
# The examples build outside the checkout through find_package, and print the right nodes.
source "$(dirname "$0")/scratch.sh"

cp -r "$checkout/examples" .
cmake -S examples -B build
cmake --build build --target example_tree example_container

build/container >container.out
expect_text 'map entry on logical node 1 its vector on logical node 1' container.out

"$checkout/test/guest/numa-guest" -t 4 -f build/tree /bin/tree >tree.out
diff - tree.out <<'END'
Tree: 2000 blocks on the ordinary heap, physical node 0
numa<Tree, 2>: 2000 blocks on logical node 2, physical node 2
END
