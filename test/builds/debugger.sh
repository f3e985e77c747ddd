#!/usr/bin/env bash
# In rewritten code, gdb stops on the user's own lines, steps through them and prints variables.
source "$(dirname "$0")/../install/scratch.sh"

need_program gdb
"$here/flags.sh" "$PWD/program" -O0 -g
line=$(grep -n 'gdb stops here' "$here/program/library.cpp" | cut -d: -f1)
gdb -batch -nx -ex "tbreak library.cpp:$line if id == 7" -ex run -ex next -ex next \
  -ex 'print count_' -ex 'backtrace 2' ./program >gdb.log 2>&1

for step in 0 1 2; do
  grep -qP "^$((line + step))\t" gdb.log || { cat gdb.log; fail "no stop on line $((line + step))"; }
done
expect_text '= 7 #0 Library::add' gdb.log
expect_text 'in stock' gdb.log
