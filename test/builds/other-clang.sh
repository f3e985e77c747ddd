#!/usr/bin/env bash
# other-clang.sh MAJOR: another Clang is refused by this install. numatype builds with it, and then
# passes the combined program, the cases and the generated programs.
source "$(dirname "$0")/../support/scratch.sh"

need_program "clang++-$1"
[[ $1 != "$clang_major" ]] || cannot_run "this build already uses Clang $1"
export CXX=clang++-$1
expect_failure "built for Clang $clang_version, but the C++ compiler is Clang $1." \
  cmake -S "$checkout/test/install/consumer" -B refused

cmake -S "$checkout" -B build -DNUMATYPE_BUILD_{EXAMPLES,COMMAND}=OFF -DCMAKE_INSTALL_LIBDIR=lib \
  -DCMAKE_COMPILE_WARNING_AS_ERROR=ON
cmake --build build --parallel 2
cmake --install build --prefix "$PWD/prefix"
export CMAKE_PREFIX_PATH=$PWD/prefix PKG_CONFIG_PATH=$PWD/prefix/lib/pkgconfig

"$here/flags.sh" "$PWD/program" -O0
"$here/shape.sh" plain
"$checkout/test/generator/compare.py" --count 20
"$checkout/test/support/cases.sh" -O2
