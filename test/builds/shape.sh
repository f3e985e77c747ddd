#!/usr/bin/env bash
# shape.sh SHAPE: the combined program passes when CMake builds it in this shape.
source "$(dirname "$0")/../support/scratch.sh"

cmake -S "$here/project" -B build -DSHAPE="$1" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
cmake --build build --parallel 1
build/program

if [[ $1 == c-files ]]; then
  grep '"command".*plain\.c' build/compile_commands.json >c-command
  ! grep -e -fplugin c-command || fail "a C file is compiled with the plugin"
fi
