#!/usr/bin/env bash
# program.sh SOURCE BINARY [PKG_CONFIG_PACKAGE]: a program of one file builds without a warning, and
# passes. The binary is kept for the guest.
source "$(dirname "$0")/scratch.sh"

rm -f "$2"
library=()
if (($# > 2)); then
  pkg-config --exists "$3" || cannot_run "the library $3 is not installed"
  read -ra library < <(pkg-config --cflags --libs "$3")
fi

"$CXX" -std=c++20 -O2 -Wall -Wextra -Werror -fverify-intermediate-code "${cflags[@]}" "$1" \
  "${libs[@]}" "${library[@]/#-I/-isystem}" -o "$2"
"$2"
