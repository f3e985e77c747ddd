#!/usr/bin/env bash
# moved-prefix.sh BUILD_DIR: an install still works after it is moved, even to a path with a space.
source "$(dirname "$0")/../support/scratch.sh"

cmake --install "$1" --prefix "$PWD/first"
prefix="$PWD/second home"
mv first "$prefix"
! grep -rIlF -e "$PWD/first" -e "$checkout/" "$prefix" || fail "these files name a fixed path"

cp -r "$here/consumer" .
CMAKE_PREFIX_PATH=$prefix cmake -S consumer -B build
cmake --build build
build/consumer
ldd build/consumer >consumer.ldd
expect_text "$prefix" consumer.ldd
"$prefix/bin/numatype" --help
