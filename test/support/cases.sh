#!/usr/bin/env bash
# cases.sh FLAG...: the cases pass on four nodes, with only these flags and pkg-config's.
source "$(dirname "$0")/scratch.sh"

need_header string "$@"
"$checkout/test/guest/numa-guest" -c
OPT=$* JOBS=1 "$checkout/test/cases/run" "${cflags[*]}" "${libs[*]}"
