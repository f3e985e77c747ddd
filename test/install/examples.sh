#!/usr/bin/env bash
# The examples build outside the checkout through find_package, and print the right nodes.
source "$(dirname "$0")/../support/scratch.sh"

cp -r "$checkout/examples" .
cmake -S examples -B build
cmake --build build --target example_tree example_container example_scoring

build/container >container.out
expect_text 'map entry on logical node 1 its vector on logical node 1' container.out

"$checkout/test/guest/numa-guest" -t 4 -d 2 -f build/tree -f build/scoring \
  '/bin/tree && /bin/scoring nvme0n1' >tree.out
grep '^numa' tree.out | diff - <(echo 'numa<Tree, 2>: 2000 blocks on logical node 2, physical node 2')

# The plain tree lands wherever its pages were first touched.
ordinary=$(awk '/^Tree: .* on the ordinary heap, physical node [0-3]$/ { n += $2 } END { print n }' tree.out)
((ordinary == 2000)) || fail "$ordinary of the plain tree's 2000 blocks are ordinary"

for k in 0 1 2 3; do
  expect_text "node $k scored 262144 items on physical node $k, with a model on physical node $k" tree.out
done
expect_text 'over nvme0n1 belongs on node 2' tree.out
