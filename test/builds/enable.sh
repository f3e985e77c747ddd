#!/usr/bin/env bash
# numatype_enable passes its scope on, and stops the configure step when it is misused.
source "$(dirname "$0")/../support/scratch.sh"

touch main.cpp
# configure CALL [CMAKE_ARGUMENT...]
configure() {
  cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.21)
project(user LANGUAGES CXX)
find_package(numatype REQUIRED)
add_executable(app main.cpp)
add_library(headers INTERFACE)
$1
END
  cmake -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "${@:2}"
}

configure 'numatype_enable(app SCOPE closure)'
expect_text -fplugin-arg-numatype-scope=closure build/compile_commands.json
if grep -q numatype-rehome build/compile_commands.json; then fail "REHOME is on by default"; fi

configure 'numatype_enable(app REHOME SCOPE target)'
expect_text -fplugin-arg-numatype-rehome build/compile_commands.json

for arguments in 'SCOPE world' SCOPE closure 'SCOPE target extra' 'REHOME ON'; do
  expect_failure '[SCOPE target|closure]' configure "numatype_enable(app $arguments)"
done
expect_failure 'no such target' configure 'numatype_enable(ap)'
expect_failure 'compiles no sources' configure 'numatype_enable(headers)'

expect_failure "built for Clang $clang_version, but the C++ compiler is Clang 18.1.8" \
  configure $'set(CMAKE_CXX_COMPILER_VERSION 18.1.8)\nnumatype_enable(app)'

need_program g++
rm -r build
CXX=g++ expect_failure "built for Clang $clang_version, but the C++ compiler is GNU" \
  configure 'numatype_enable(app)'
