#!/bin/sh
# installed.sh BUILD_DIR: an installed command finds its library after a move, even to a path with a
# space, which LD_PRELOAD cannot hold.
. "$(dirname "$0")/expect.sh"

expect_part 'numatype-pinning' cmake --install "$1" --prefix "$scratch/first"
mv "$scratch/first" "$scratch/second home"
ln -s "$scratch/second home/bin/numatype" "$scratch/link"
for command in "$scratch/second home/bin/numatype" "$scratch/link"; do
  expect_part "$scratch/second home/" "$command" run --affinity dense -- grep pinning /proc/self/maps
done

find "$scratch/second home" -name '*numatype-pinning*' -delete
expect_line 125 'which is missing' "$scratch/link" run --affinity dense -- true
finish
