#!/usr/bin/env bash
# Mappings keep working beside a library that wraps mmap, and at the kernel's limit on their number.
source "$(dirname "$0")/../support/scratch.sh"

"$CXX" -std=c++20 -O1 -Wall -Wextra -Werror "${cflags[@]}" "$here/many-mappings.cpp" "${libs[@]}" \
  -o program
"$CXX" -shared -fPIC -x c++ - -o wrapper.so <<'END'
#include <sys/mman.h>
void* mmap(void* address, size_t size, int protection, int flags, int file, off_t offset) noexcept {
  return mmap64(address, size, protection, flags, file, offset);
}
END

LD_PRELOAD=./wrapper.so ./program

# Some systems allow a million mappings or more, which would take too long.
limit=$(</proc/sys/vm/max_map_count)
if ((limit <= 262144)); then
  ./program "$limit" 2>messages || { cat messages >&2; fail "at the limit of $limit mappings"; }
  expect_text "raise vm.max_map_count" messages
fi
