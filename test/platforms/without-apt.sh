#!/usr/bin/env bash
# On a system without apt, the scripts name all that is missing and nothing else.
source "$(dirname "$0")/../support/scratch.sh"

mkdir bin
link() { for name; do ln -s "$(command -v "$name")" bin/; done; }
link bash dirname realpath grep sed python3 ninja

expect_failure 'needs: CMake 3.25 or later Clang 19 to 22 Install' \
  env -u CXX PATH="$PWD/bin" "$checkout/examples/run"
expect_text environment.yml failure.log

link cmake
PATH=$PWD/bin "$checkout/cmake/install-dependencies" build test &>said
[[ ! -s said ]] || fail "nothing is missing, but it said: $(<said)"

expect_failure 'libhwloc-dev) mimalloc (the Debian package libmimalloc-dev) CLI11' \
  cmake -S "$checkout" -B build -DNUMATYPE_hwloc_LIBRARY= -DCMAKE_DISABLE_FIND_PACKAGE_{mimalloc,CLI11}=ON
expect_text environment.yml failure.log
