#!/usr/bin/env bash
# wrapped_malloc.cpp passes with each linker.
source "$(dirname "$0")/../support/scratch.sh"

need_program ld.mold
"$CXX" -std=c++20 -O2 -fno-builtin -Wall -Wextra -Werror "${cflags[@]}" -c "$here/wrapped_malloc.cpp"
for linker in bfd lld mold; do
  for form in -pie -no-pie; do
    "$CXX" -fuse-ld=$linker $form wrapped_malloc.o -Wl,--wrap={{m,c,re}alloc,memalign,free,munmap} \
      "${libs[@]}"
    ./a.out || fail "with $linker and $form"
  done
done
