#!/usr/bin/env bash
# clangd and clang-tidy show no error on a project that uses numatype.
source "$(dirname "$0")/../support/scratch.sh"

need_program "clangd-$clang_major"
need_program "clang-tidy-$clang_major"
cp -r "$checkout/test/install/consumer" .
cmake -S consumer -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
sed -i 's|^  return|  NUMATYPE_ASSERT_NODE(*text, 1);\n&|' consumer/main.cpp
cmake --build build

"clangd-$clang_major" --check=consumer/main.cpp --check-locations=false \
  --compile-commands-dir=build 2>clangd.log || true
expect_text 'All checks completed, 0 errors' clangd.log

# clang-tidy loads the plugin only when one of the analyzer's checks is on.
for checks in bugprone-use-after-move clang-analyzer-core.NullDereference; do
  "clang-tidy-$clang_major" -p build --quiet --checks="-*,$checks" consumer/main.cpp &>tidy.log ||
    { cat tidy.log; fail "clang-tidy failed"; }
  ! grep -E 'error|warning:' tidy.log || fail "clang-tidy complained"
done
