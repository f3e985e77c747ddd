#!/usr/bin/env bash
# rerun-in-guest.sh BINARY...: each passes on four nodes. A test that was skipped has left none.
source "$(dirname "$0")/scratch.sh"

files=() script='status=0'
for binary; do
  [[ -x $binary ]] || continue
  files+=(-f "$binary")
  script+="; printf '${binary##*/}: '; /bin/${binary##*/} || status=1"
done
((${#files[@]})) || cannot_run "none of the programs was built"
"$checkout/test/guest/numa-guest" -t 4 "${files[@]}" "$script; exit \$status"
