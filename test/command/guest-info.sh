#!/bin/sh
# guest-info.sh SHAPE: `numatype info` against what QEMU was told to build, and the options of
# `numatype run` that depend on the shape.
. "$(dirname "$0")/expect.sh"
require_guest

read_info() {
  numatype info | tr -s ' ' >"$scratch/text"
  numatype info --json "$@" | tr -d ' \n' >"$scratch/json"
}
text() { cat "$scratch/text"; }
# Each value of a JSON field, in one line.
field() { grep -oE "\"$1\":(\[[^]]*]|[^],}]*)" "$scratch/json" | cut -d: -f2 | xargs; }
kernel_memory() { awk '/MemTotal/ { print $4 * 1024 }' /sys/devices/system/node/node*/meminfo | xargs; }
kernel_distances() { sed 's/ /,/g; s/.*/[&]/' /sys/devices/system/node/node*/distance | xargs; }

# Latency takes long to measure here, so only where the matrix is not square.
case $1 in cxl | nomem) read_info --latency ;; *) read_info ;; esac

case $1 in
  2) ids='0 1' cpus='[0,1] [2,3]' usable='true true' map='[0,1,0,1,0,'
     row=' 1 2-3 ' spread='interleave:0-1 N0 N1' instances='0 1' ;;
  4) ids='0 1 2 3' cpus='[0] [1] [2] [3]' usable='true true true true' map='[0,1,2,3,0,'
     row=' 3 3,7,11,' spread='interleave:0-3 N0 N1 N2 N3' instances='0 1 2 3' ;;
  cxl) ids='0 1 2 3' cpus='[0,1] [2,3] [] []' usable='true true false false' map='[0,1,0,1,0,'
     row='MiB memory only' spread='interleave:0-1 N0 N1' instances='0 1' pairs='0 1 2 3 0 1 2 3'
     expect_part 'numatype run --memory preferred=2 -- COMMAND' text
     expect 'bind:3 N3' numatype run --memory bind=3 -- probe memory ;;
  nomem) ids='0 1 2' cpus='[0,1] [2] [3]' usable='true false true' map='[0,2,0,2,0,'
     row=' 1 2 0 MiB 0 MiB no memory' spread='interleave:0,2 N0 N2' instances='0 2' pairs='0 2 0 2 0 2'
     expect_line 2 'no memory on node 1 (it may use 0,2)' numatype run --memory bind=1 -- probe ;;
esac

expect "$ids" field id
expect "$cpus" field cpus
expect "$usable" field usable
expect "$(kernel_memory)" field memory_bytes
expect "$(kernel_distances)" field distances
expect_part "$map" field logical_map
expect true field binding_permitted
expect "${pairs-}" field to
expect_part "$row" text
expect_part 'from 0 10 20' text

expect "$spread" numatype run --memory interleave -- probe memory
expect "$(echo "$instances" | xargs -n 1)" sorted numatype run --per-node -- probe '{node}'

expect_part "allowed CPUs: none" taskset -c 3 numatype info

echo 1 >/proc/sys/kernel/numa_balancing
echo never >/sys/kernel/mm/transparent_hugepage/enabled
last=${instances##* }
export NUMA_NODE_MAP="0=$last,1=0"
read_info
expect_part "[$last,0," field logical_map
expect true field autonuma
expect never field huge_pages
expect_part 'echo madvise | sudo tee /sys/kernel/mm/transparent_hugepage/enabled' text
echo 0 >/proc/sys/kernel/numa_balancing
expect_part 'AutoNUMA    off' numatype info
finish
