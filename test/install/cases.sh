#!/usr/bin/env bash
# cases.sh FOLDER LEVEL: a folder of cases passes on four nodes, with only pkg-config's flags.
source "$(dirname "$0")/scratch.sh"

"$checkout/test/guest/numa-guest" -c
OPT=$2 JOBS=1 "$checkout/test/cases/run" "${cflags[*]}" "${libs[*]}" "$checkout/test/$1"/*/
