#!/usr/bin/env bash
# debugger.sh LEVEL: in rewritten code, gdb shows the user's own frames, lines and variables.
source "$(dirname "$0")/../support/scratch.sh"

need_program gdb
"$here/flags.sh" "$PWD/program" "$1" -g

line_of() { grep -nF "$1" "$here/program/library.cpp" | cut -d: -f1; }

debug() {
  local command commands=()
  for command; do commands+=(-ex "$command"); done
  gdb -batch -nx -ex 'set width 0' "${commands[@]}" ./program >gdb.log 2>&1
}

# expect_lines PATTERN...: consecutive lines of gdb's output start with these.
expect_lines() {
  local pattern
  printf -v pattern '%s.*\\n' "$@"
  grep -qPz "(?m)^$pattern" gdb.log || { cat gdb.log; fail "expected these lines above: $*"; }
}

# A guard surrounds this call. At -O2 the constructor and make_unique are inlined into it, and only
# the debug information still has their frames.
guarded=$(line_of 'gdb stops here')
debug 'tbreak Book::Book if id == 7' run 'backtrace 4'
expect_lines '#0 .*Book::Book \(.*id=(id@entry=)?7\)' \
  '#1 .*std::make_unique<Book' \
  "#2 .*Library::add \(.*id=(id@entry=)?7\) at .*library.cpp:$guarded\b" \
  "#3 .*stock \(.*books=(books@entry=)?50\) at .*library.cpp:$(line_of 'library->add(id)')\b"

# expect_steps LINE: `next` goes from there through the two lines that follow, and nowhere else.
expect_steps() {
  debug "tbreak library.cpp:$1 if id == 7" run next next 'print count_' 'print id'
  expect_lines "$1\t" "$(($1 + 1))\t" "$(($1 + 2))\t" '.1 = 7\b' '.2 = 7\b'
}

expect_steps "$(line_of 'std::realloc')"
# These lines are inlined calls and nothing else, so with optimisation even plain Clang skips them.
[[ $1 != -O0 ]] || expect_steps "$guarded"
