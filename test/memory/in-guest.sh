#!/usr/bin/env bash
# in-guest.sh SOURCE: a program that needs four nodes passes on them.
source "$(dirname "$0")/../support/scratch.sh"

"$checkout/test/guest/numa-guest" -c
"$CXX" -std=c++20 -O2 -Wall -Wextra -Werror "${cflags[@]}" "$here/$1" "${libs[@]}" -o program
# The kernel would otherwise move pages that have no policy towards the thread that uses them.
"$checkout/test/guest/numa-guest" -t 4 -f program \
  'echo 0 >/proc/sys/kernel/numa_balancing && /bin/program'
