#!/usr/bin/env bash
# flags.sh BINARY [FLAG...]: the combined program builds without a warning, and passes, with these
# flags. The binary is kept for the guest.
source "$(dirname "$0")/../support/scratch.sh"

binary=$1
shift
rm -f "$binary"
printf '#include <string>\nint main() { return std::string().size(); }\n' >probe.cpp
"$CXX" "$@" probe.cpp || cannot_run "$CXX cannot build with $*"

"$CXX" -std=c++20 -O2 -Wall -Wextra -Werror -fverify-intermediate-code "${cflags[@]}" "$@" \
  "$here"/program/*.cpp "${libs[@]}" -o "$binary"
"$binary"
