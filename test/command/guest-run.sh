#!/bin/sh
# Each option of `numatype run`, seen from inside the child. Node 0 has CPUs 0-1, node 1 CPUs 2-3.
# shellcheck disable=SC2016  # what is in single quotes must not be expanded here
. "$(dirname "$0")/expect.sh"
require_guest
require_allocators jemalloc tbbmalloc tcmalloc

thp=/sys/kernel/mm/transparent_hugepage/enabled
mkdir -p /etc
echo 'user:x:1000:1000::/:/bin/sh' >/etc/passwd
chmod 755 /
run() { numatype run "$@"; }
on_cpu_3() { taskset -c 3 numatype run "$@"; }

expect '0-3 | 0-3 0-3 0-3 0-3 | 0-3' run -- probe threads
expect '0-3 | 1 2 3 0 | 0' run --affinity dense -- probe threads
expect '0-3 | 2 1 3 0 | 0' run --affinity sparse -- probe threads
expect '1-3 | 2 3 1 2 | 1' taskset -c 1-3 numatype run --affinity dense -- probe threads
expect '2 2 0 result 7' run --affinity sparse -- probe successive
expect '2 | 1 | 2 / 2' run --affinity sparse -- probe children
expect '0 2 1 3 0' lines run --affinity sparse -- pins fork 5
capture lines run --affinity sparse -- taskset -c 2-3 pins fork 3
expect '2 3 2' echo "$out"
# The guest's tools are static. One that a pinned process starts is not left on its CPU.
expect_part 0-3 run --affinity sparse -- pins shell 'grep Cpus_allowed_list /proc/self/status'
expect 4 run --affinity sparse -- pins count
expect '0-3 | 1 2 3 0 | 0' env MALLOC_CONF=background_thread:true \
  numatype run --affinity dense --allocator jemalloc -- probe threads
expect_line 0 'statically linked' run --affinity dense -- busybox true

expect 'default N1' on_cpu_3 --memory first-touch -- probe memory
expect 'default N1' on_cpu_3 --memory bind=0 -- numatype run --memory first-touch -- probe memory
expect 'local N1' on_cpu_3 --memory local -- probe memory
expect 'interleave:0-1 N0 N1' on_cpu_3 --memory interleave -- probe memory
expect 'prefer:0 N0' on_cpu_3 --memory preferred=0 -- probe memory
expect 'bind:0 N0' on_cpu_3 --memory bind=0 -- probe memory

expect libc run --allocator system -- probe malloc
expect libc env LD_PRELOAD=libjemalloc.so.2 numatype run --allocator system -- probe malloc
expect libmimalloc env LD_PRELOAD=libjemalloc.so.2 numatype run --allocator mimalloc -- probe malloc
expect libjemalloc run --allocator jemalloc -- probe malloc
expect libtbbmalloc_proxy run --allocator tbbmalloc -- probe malloc
expect libtcmalloc_minimal run --allocator tcmalloc -- probe malloc

echo always >$thp
expect huge run -- probe pages
expect small run --huge-pages off -- probe pages
expect huge run --huge-pages off -- numatype run --huge-pages on -- probe pages
echo madvise >$thp
for allocator in system mimalloc jemalloc; do
  expect small run --allocator $allocator -- probe pages
  expect huge run --allocator $allocator --huge-pages on -- probe pages
  expect huge run --allocator $allocator --huge-pages on -- probe thread-pages
done
expect_line 0 'tcmalloc cannot ask' run --allocator tcmalloc --huge-pages on -- probe
echo never >$thp
expect_line 0 "echo madvise | sudo tee $thp" run --huge-pages on -- probe
expect 'always madvise [never]' cat $thp

echo 1 >/proc/sys/kernel/numa_balancing
expect 'fixed local N1' on_cpu_3 --autonuma off -- probe balancing memory
expect 'balanced' run --autonuma on -- probe balancing
expect 'fixed' run --memory bind=1 -- probe balancing
expect 'balanced' run --memory bind=1 --autonuma on -- probe balancing
echo 0 >/proc/sys/kernel/numa_balancing
expect_line 0 'sysctl kernel.numa_balancing=1' run --autonuma on -- probe
expect 0 cat /proc/sys/kernel/numa_balancing

# Nothing needs root.
expect '0-3 | 2 1 3 0 | 0 interleave:0-1 N0 N1 libjemalloc' su user -c 'numatype run --affinity sparse \
  --memory interleave --allocator jemalloc --huge-pages off --autonuma off -- probe threads memory malloc'

# As in a container.
expect_line 0 'SYS_NICE' runtime_forbid all numatype run --memory interleave -- probe
capture env NUMATYPE_STRICT=1 runtime_forbid all numatype run --memory local -- probe ran
[ "$status:$out" = 125: ] || fail 'status 125, and no start'
expect_part 'not permitted (mbind: Operation not permitted)' runtime_forbid all numatype info

expect 'n0-0 0-1 bind:0 N0
n1-1 2-3 bind:1 N1' sorted run --per-node -- probe 'n{node}-{node}' cpus memory
expect '1 0 2-3 2 8080 1 0 2-3 2' taskset -c 2-3 numatype run --per-node -- sh -c \
  'echo {node} {index} {cpus} {cpu_count} {8080+index} \
    $NUMATYPE_NODE $NUMATYPE_INDEX $NUMATYPE_CPUS $NUMATYPE_CPU_COUNT'
expect "$(awk '/MemTotal/ { print 8080 + $2, int($4 / 1024) }' /sys/devices/system/node/node*/meminfo)" \
  sorted run --per-node -- probe '{8080+index}' '{memory_mib}'
expect '0-1 | 1 0 1 0 | 0
2-3 | 3 2 3 2 | 2' sorted run --per-node --affinity dense -- probe threads
expect_line 5 'node 0 ended with status 5' \
  run --per-node -- sh -c '[ {node} = 1 ] || exit 5; sleep 1; echo late'
expect late echo "$out"

# Each instance gets the signal, and is waited for.
signal_instances() {
  numatype run --per-node -- sh -c 'trap "sleep 1; echo stopped {node}; exit" TERM
    touch "$0/ready{node}"; while :; do sleep 0.1; done' "$scratch" &
  until [ -e "$scratch/ready0" ] && [ -e "$scratch/ready1" ]; do sleep 0.1; done
  kill $!
  wait $!
}
expect 'stopped 0
stopped 1' sorted signal_instances

rm /bin/libjemalloc.so.2
expect_line 125 'Debian package libjemalloc2' run --allocator jemalloc -- probe
finish
