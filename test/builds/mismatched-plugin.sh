#!/usr/bin/env bash
# Each call that the plugin adds names the ABI's version, so another release's objects fail to link.
source "$(dirname "$0")/../support/scratch.sh"

cat >main.cpp <<'END'
#include <cstdlib>
struct Cell {
  void* block;
  int* number;
  void fill() {
    block = std::malloc(8);
    number = new int;
  }
};
int main() { (new Cell)->fill(); }
END
"$CXX" "${cflags[@]}" -c main.cpp
"$CXX" main.o "${libs[@]}" -o program
./program

nm --undefined-only --format=just-symbols main.o | grep numatype >calls
! grep -v '^numatype_abi[0-9]' calls || fail "these calls name no version"
sed -E 's/^numatype_abi[0-9]+(.*)/& numatype_abi0\1/' calls >renames
objcopy --redefine-syms=renames main.o
expect_failure numatype_abi0_ "$CXX" main.o "${libs[@]}" -o program
