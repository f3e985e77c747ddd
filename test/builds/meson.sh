#!/usr/bin/env bash
# One dependency('numatype') serves executables and shared libraries, with each linker.
source "$(dirname "$0")/../support/scratch.sh"

need_program meson
need_program ld.mold
CC=$("$CXX" -print-prog-name=clang) meson setup build "$here/meson"

for linker in bfd lld mold; do
  meson configure build -Dcpp_link_args=-fuse-ld=$linker
  ninja -C build -j 1
  build/user
  build/own_new_user
  nm --dynamic --defined-only build/lib{shelf,facade}.so >defined
  ! grep -Ew 'malloc|_Znwm|numatype_abi1_new' defined || fail "$linker gave a library interposers"
  ldd build/libshelf.so build/user >needed
  ! grep imports needed || fail "$linker made the import library a dependency"
done
