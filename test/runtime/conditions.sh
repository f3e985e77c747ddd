#!/bin/sh
# Runs the programs in programs/ under odd conditions. They must be on PATH.
#
#   conditions.sh CONDITION [ARGUMENT...]
#
# The functions below are the conditions. Those that change system settings are for the guest.
set -eu

all_bound='bound bound bound bound'

# expect STATUS PATTERN COMMAND...: the command's output, with its lines joined by "|", matches.
expect() {
  wanted_status=$1 pattern=$2
  shift 2
  status=0
  output=$("$@" 2>&1) || status=$?
  output=$(printf %s "$output" | tr '\n' '|')
  # shellcheck disable=SC2254
  case $output in $pattern) [ "$status" = "$wanted_status" ] && return ;; esac
  printf 'FAILED: %s\n  wanted status %s: %s\n  got status %s: %s\n' \
    "$*" "$wanted_status" "$pattern" "$status" "$output"
  exit 1
}

skip() {
  echo "cannot run: $1"
  [ -z "${CI-}" ] || exit 1
  exit 77
}

# Runs Catch2 tests.
tests() {
  expect 0 '*All tests passed*' "$@"
}

enter_scratch_folder() {
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
  cd "$scratch"
}

settings() {
  expect 0 "$all_bound" env NUMATYPE_STRICT=1 NUMATYPE_POLICY= NUMA_NODE_MAP= runtime_placed
  expect 1 'numatype: NUMATYPE_POLICY="bnid": the valid values are bind, preferred, off and remote' \
    env NUMATYPE_POLICY=bnid runtime_placed
  expect 1 'numatype: NUMATYPE_HUGE_PAGES="on": the valid values are auto, always and never' \
    env NUMATYPE_HUGE_PAGES=on runtime_placed
  for name in NUMATYPE_STRICT NUMATYPE_REPORT; do
    expect 1 "numatype: $name=\"yes\": the valid values are 0 and 1" env $name=yes runtime_placed
  done
  expect 1 'numatype: NUMA_NODE_MAP="2=999": physical node 999 does not exist (this process may *)' \
    env NUMA_NODE_MAP=2=999 runtime_placed
  expect 0 '*numatype: logical node 0: * KiB on physical node *|numatype: logical node 3: *' \
    env NUMATYPE_REPORT=1 runtime_placed
}

seccomp() {
  cause='numatype: cannot bind memory to nodes (mbind: Operation not permitted). A container*'
  cause="$cause--cap-add SYS_NICE)."
  expect 0 "$cause Memory is left unbound.|unbound unbound unbound unbound" \
    runtime_forbid all runtime_placed
  expect 0 1 sh -c 'runtime_forbid all runtime_placed 2>&1 | grep -c numatype:'
  expect 1 "$cause Stopping, because NUMATYPE_STRICT=1." \
    env NUMATYPE_STRICT=1 runtime_forbid all runtime_placed
}

address_limit() {
  tests sh -c 'ulimit -v 8388608; runtime_tests "[scarce-addresses]"'
  expect 0 "granted|$all_bound" sh -c 'ulimit -v 8388608; runtime_placed 1024'
  expect 0 "bad_alloc|$all_bound" sh -c 'ulimit -v 8388608; runtime_placed 9000'
  expect 0 "bad_alloc|$all_bound" sh -c 'ulimit -d 2097152; runtime_placed 9000'
  expect 0 "$all_bound" sh -c 'ulimit -v 400000; runtime_placed'
}

# under_valgrind LIBRARY: that is the plugin's work.
under_valgrind() {
  command -v valgrind >/dev/null || skip 'valgrind is not installed'
  for tool in memcheck none; do
    expect 0 "granted|$all_bound" valgrind -q --tool=$tool --error-exitcode=9 \
      --soname-synonyms=somalloc=nouserintercepts runtime_placed 64
  done
  # Whether this release takes over our malloc or not, it must find nothing wrong.
  outcome='placed|placed'
  if valgrind -v runtime_placed 2>&1 | grep -q 'REDIR.*NONE:malloc'; then
    outcome='numatype: a tool has taken over malloc*nouserintercepts*|ordinary|ordinary'
  fi
  expect 0 "$outcome" valgrind -q --error-exitcode=9 runtime_linked_host "$1"
  expect 0 "bad_alloc|$all_bound" valgrind -q --tool=none runtime_placed 200000
}

jemalloc() {
  [ $# = 1 ] || skip 'jemalloc is not installed'
  expect 0 "$all_bound|jemalloc served 2 blocks" env LD_PRELOAD="$1" runtime_placed
  expect 0 "$all_bound|jemalloc served 2 blocks" runtime_placed_with_jemalloc
}

replaced_new() {
  expect 0 '6 live on 2 2 -2 -2 3 3, then 0' runtime_new_in_executable
  expect 0 '6 live on 2 2 -2 -2 3 3, then 0' runtime_new_in_library
}

hosts() {
  expect 0 'placed|placed' runtime_linked_host "$1"
  expect 0 'numatype: the executable was not linked with numatype*Nothing is placed.|ordinary|ordinary' \
    runtime_plain_host "$1"
  expect 0 1 sh -c "runtime_plain_host '$1' 2>&1 | grep -c numatype:"
  expect 1 '*Stopping, because NUMATYPE_STRICT=1.' env NUMATYPE_STRICT=1 runtime_plain_host "$1"
}

# other_abi OBJECT RUNTIME COMPILER: the object is the plugin's work, and is given another version.
other_abi() {
  enter_scratch_folder
  expect 0 '' "$3" -shared -Wl,--no-undefined "$1" "$2"
  nm -u "$1" | sed -En 's/.* (numatype_abi[0-9]+(_.*))/\1 numatype_abi0\2/p' >renames
  objcopy --redefine-syms=renames "$1" other.o
  expect 1 '*undefined*numatype_abi0_*' "$3" -shared -Wl,--no-undefined other.o "$2"
}

sanitizers() {
  notice='numatype: this program runs under a sanitizer*Nothing is placed.'
  expect 1 "$notice|*heap-use-after-free*" runtime_bugs_under_address
  expect 66 "$notice|*data race*" runtime_bugs_under_thread
}

instructions() {
  valgrind --tool=callgrind --callgrind-out-file=/dev/null "$@" 2>&1 | sed -n 's/.*Collected : //p'
}

table_scaling() {
  command -v valgrind >/dev/null || skip 'valgrind is not installed'
  expect 0 '' runtime_tracked_objects 1000000
  base=$(instructions runtime_tracked_objects 2)
  few=$((($(instructions runtime_tracked_objects 100000) - base) / 100000))
  many=$((($(instructions runtime_tracked_objects 1000000) - base) / 1000000))
  echo "instructions for each object: $few of 100,000, and $many of 1,000,000"
  [ "$many" -le $((few * 11 / 10)) ]
}

huge_pages() {
  controls=/sys/kernel/mm/transparent_hugepage
  many=$((20 * $(cat $controls/hpage_pmd_size) / 1024))
  for system in madvise always; do
    echo $system >$controls/enabled
    expect 0 small runtime_huge_pages 100
    expect 0 huge runtime_huge_pages $many
    expect 0 huge env NUMATYPE_HUGE_PAGES=always runtime_huge_pages 100
    expect 0 small env NUMATYPE_HUGE_PAGES=never runtime_huge_pages $many
  done
}

guest_2() {
  tests runtime_tests '[two-nodes]'
  tests taskset -c 1,2 runtime_tests '[on-cpus-1-and-2]'
  tests env NUMATYPE_POLICY=preferred runtime_tests '[spill]'
  tests runtime_tests '[full-node]'
  tests runtime_tests '[too-small]'

  umount -l /sys
  expect 0 'unbound unbound unbound unbound' runtime_placed
  expect 1 'numatype: sysfs shows no nodes. Stopping*' env NUMATYPE_STRICT=1 runtime_placed
}

guest_4() {
  tests runtime_tests '[four-nodes]'
  tests runtime_tests '[remap]'
  tests runtime_forbid move_pages runtime_tests 'remap moves pages and threads while they are in use'
  tests runtime_forbid all runtime_tests '[unbound]'
  tests runtime_tests '[short-stress]'
  tests taskset -c 1,3 runtime_tests '[on-nodes-1-and-3]'
  seccomp
  huge_pages

  echo 2 >/proc/sys/vm/overcommit_memory
  expect 0 "granted|$all_bound" runtime_placed 64
  expect 0 "bad_alloc|$all_bound" runtime_placed 9000
  echo 0 >/proc/sys/vm/overcommit_memory

  # Node 0 has CPUs and no memory in this cpuset, and node 2 the reverse.
  cd /sys/fs/cgroup
  echo +cpuset >cgroup.subtree_control
  mkdir job
  echo 0,1,3 >job/cpuset.cpus
  echo 1-3 >job/cpuset.mems
  echo $$ >job/cgroup.procs
  expect 0 "$all_bound" runtime_placed
  expect 1 "*node 0 is outside this process's cpuset (this process may use nodes 1-3)" \
    env NUMA_NODE_MAP=0=0 runtime_placed
  echo 1,3 >job/cpuset.cpus
  tests runtime_tests '[on-nodes-1-and-3]'
  tests runtime_tests '[shrinking-cpuset]'
}

guest_cxl() {
  tests runtime_tests '[memory-only]'
  tests env NUMA_NODE_MAP=0=3 runtime_tests '[mapped-to-memory-only]'
}

guest_nomem() {
  tests runtime_tests '[memoryless]'
  tests taskset -c 2 runtime_tests '[on-memoryless-cpu]'
  expect 1 '*physical node 1 has no memory (this process may use nodes 0,2)' \
    env NUMA_NODE_MAP=0=1 runtime_placed
}

"$@"
