#!/usr/bin/env bash
# GoogleTest and its own tests, all built with the plugin, pass from inside a placed object.
source "$(dirname "$0")/../support/scratch.sh"

root=/usr/src/googletest/googletest
[[ -d $root/test ]] || cannot_run "the Debian package googletest is not installed"
compile=("$CXX" -std=c++17 -O1 -fverify-intermediate-code -I"$root" -I"$root/include" "${cflags[@]}")

"${compile[@]}" -c "$here/googletest.cpp"
printf '%s\n' "$root"/src/gtest-all.cc "$root"/test/{gtest_all,googletest-{printers,death-test}}?test.cc |
  xargs -P 2 -n 1 "${compile[@]}" -c 2>compile.log || { cat compile.log; fail "it does not compile"; }
! grep 'warning: .*numatype' compile.log || fail "the plugin warns"

# One of the tests checks the program's name.
"$CXX" ./*.o "${libs[@]}" -o gtest_all_test
./gtest_all_test --gtest_brief=1 | tee run.log
passed=$(sed -n 's/^\[  PASSED  \] \([0-9]*\) tests\.$/\1/p' run.log)
((passed > 800)) || fail "only $passed tests ran"
