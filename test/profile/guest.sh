#!/usr/bin/env bash
# On four nodes, the policies put data where they say, and traffic is modelled for the real nodes.
source "$(dirname "$0")/../support/scratch.sh"

"$checkout/test/guest/numa-guest" -c
compile=("$CXX" -std=c++20 -O2 -Wall -Wextra -Werror "${cflags[@]}")
"${compile[@]}" "$here/policy.cpp" "${libs[@]}" -lnuma -o policy
"${compile[@]}" -fplugin-arg-numatype-profile "$here/traffic.cpp" "${libs[@]}" -o traffic

# shellcheck disable=SC2016  # the guest expands these
"$checkout/test/guest/numa-guest" -t 4 -f policy -f traffic \
  -f "$bin_dir/numatype" '
  for policy in bind off remote; do echo "$policy: $(numatype run --policy $policy -- policy)"; done
  numatype profile -- policy
  NUMA_NODE_MAP=1=2 numatype profile -- traffic placed_array' >out 2>&1
expect_text "bind: thread 1, data 1, then 3" out
expect_text "off: thread 1, unbound" out
expect_text "remote: thread 1, data 2, then 0" out
expect_text "node 1 1.0 MiB 0 B 100.0%" out
# The first thread fills the array, which is a tenth of the misses. It may run on any node.
worker=$(awk '/^node 2 .*%.*%/ { print $5 + 0 }' out)
to_node_2=$(awk '/^node [0-3] .*%.*%/ { sum += $5 } END { print sum }' out)
awk "BEGIN { exit !($worker >= 89 && $to_node_2 >= 99.8) }" || { cat out; fail "expected the matrix"; }
