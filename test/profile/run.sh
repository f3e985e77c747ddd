#!/usr/bin/env bash
# run.sh NAME [FLAG...]: builds NAME.cpp, and has NAME.py judge its profiles.
source "$(dirname "$0")/../support/scratch.sh"

PATH=$bin_dir:$PATH
"$CXX" -x c -O2 -fPIC -shared -s "$here/stripped_library.c" -o libstripped.so
"$CXX" -std=c++20 -O2 -g -Wall -Wextra -Werror -fverify-intermediate-code "${cflags[@]}" "${@:2}" \
  "$here/$1.cpp" "$PWD/libstripped.so" "${libs[@]}" -o "$1"
PYTHONDONTWRITEBYTECODE=1 python3 "$here/$1.py" --verbose
