#!/usr/bin/env bash
# Readers, writers and remaps of a replicated<T> have no race, with one copy or with several.
source "$(dirname "$0")/../support/scratch.sh"

"$CXX" -std=c++17 -O1 -g -fsanitize=thread "${cflags[@]}" "$here/readers-and-writers.cpp" \
  "${libs[@]}" -o program
export TSAN_OPTIONS=halt_on_error=1
./program 5000
HWLOC_SYNTHETIC='numa:3 pu:1' ./program 5000
