#!/usr/bin/env bash
# The plugin brings no second copy of LLVM, and a mistyped argument is answered with the valid ones.
source "$(dirname "$0")/../support/scratch.sh"

readelf --dynamic "$plugin" >dynamic
expect_text NEEDED dynamic
! grep -iE 'NEEDED.*(llvm|clang)' dynamic || fail "the plugin links LLVM's libraries"
nm --dynamic --undefined-only --demangle "$plugin" >undefined
expect_text 'clang::' undefined

expect_failure reprot "$CXX" "${cflags[@]}" -fplugin-arg-numatype-reprot -c -x c++ /dev/null
expect_text report failure.log
expect_text scope= failure.log
