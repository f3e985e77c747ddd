#!/usr/bin/env bash
# without-plugin.sh COMPILER: numa<> fails to build and says why, unless NUMATYPE_SHALLOW is defined.
source "$(dirname "$0")/../support/scratch.sh"

need_program "$1"
compile=("$1" -std=c++17 -Wall -Wextra -Werror -I"$include_dir")
for level in -O0 -O2; do
  expect_failure NUMATYPE_SHALLOW "${compile[@]}" $level -c "$checkout/test/install/consumer/main.cpp"
  expect_text plugin failure.log
done

"${compile[@]}" -O2 "$here/shallow.cpp" "${libs[@]}" -o shallow
./shallow
