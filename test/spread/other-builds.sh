#!/usr/bin/env bash
# The same programs pass unoptimised, under libc++, with SCOPE closure and with REHOME. Those that
# need no plugin also build with GCC, and the headers without exceptions.
source "$(dirname "$0")/../support/scratch.sh"

files=() script='set -e; echo 0 >/proc/sys/kernel/numa_balancing'
build() {
  local name=$1.$2
  "$CXX" -std=c++20 -Wall -Wextra -Werror "${cflags[@]}" "${@:3}" "$here/$1.cpp" "${libs[@]}" -o "$name"
  files+=(-f "$name")
  script+="; echo $name; $name"
}

for program in per-node replicated striped; do
  build $program O0 -O0
  build $program libcxx -O2 -stdlib=libc++ -static-libstdc++
  build $program closure -O2 -fplugin-arg-numatype-scope=closure
  build $program rehome -O2 -fplugin-arg-numatype-rehome -DREHOMES
done

need_program g++
g++ -std=c++17 -O2 -Wall -Wextra -Wpedantic -Werror -I"$include_dir" "$here/without-plugin.cpp" \
  "${libs[@]}" -o gcc
"$CXX" -std=c++17 -O2 -fno-exceptions -Wall -Wextra -Wpedantic -Wshadow -Werror -I"$include_dir" \
  "$here/without-plugin.cpp" "${libs[@]}" -o no-exceptions
"$checkout/test/guest/numa-guest" -t 4 "${files[@]}" -f gcc -f no-exceptions \
  "$script; gcc; no-exceptions"
