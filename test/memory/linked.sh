#!/usr/bin/env bash
# linked.sh SOURCE HEADER LIBRARIES...: the program passes with each list of libraries, such as
# "libtbb.so libtbbmalloc.so". It is skipped if the header or a library is not installed.
source "$(dirname "$0")/../support/scratch.sh"

need_header "$2"
"$CXX" -std=c++20 -O2 -Wall -Wextra -Werror -fverify-intermediate-code "${cflags[@]}" \
  -c "$here/$1" -o program.o

for list in "${@:3}"; do
  files=()
  for library in $list; do
    files+=("$("$CXX" -print-file-name="$library")")
    [[ -e ${files[-1]} ]] || cannot_run "$library is not installed"
  done
  "$CXX" program.o -Wl,--no-as-needed "${files[@]}" "${libs[@]}" -o program
  printf '%s: ' "$list"
  ./program
done
