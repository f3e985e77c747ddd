#!/usr/bin/env bash
# A prebuilt library's threads follow its objects, whether it is shared or static.
source "$(dirname "$0")/../support/scratch.sh"

"$CXX" -std=c++20 -O2 -Wall -Wextra -Werror "${cflags[@]}" -c "$here/prebuilt-pool.cpp" -o program.o
"$CXX" -std=c++20 -O2 -fPIC -c "$here/prebuilt/stores.cpp" -o stores.o
"$CXX" -shared stores.o -o libstores.so
for library in "$PWD/libstores.so" stores.o; do
  "$CXX" program.o "$library" "${libs[@]}" -o program
  printf '%s: ' "${library##*/}"
  ./program
done
