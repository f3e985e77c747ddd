#!/bin/sh
# `numatype run --affinity` on two CPUs. Its order on several nodes is tested in guest-run.sh.
# shellcheck disable=SC2016  # what is in single quotes must not be expanded here
. "$(dirname "$0")/expect.sh"

cpus=$(python3 -c 'import os; print(*sorted(os.sched_getaffinity(0))[:2], sep=",")')
case $cpus in *,*) ;; *) echo 'cannot run: --affinity needs two CPUs'; exit 77 ;; esac
pinned() { taskset -c "$cpus" numatype run --affinity dense -- "$@"; }
counted() { "$@" | uniq -c | xargs; }
both=$(taskset -c "$cpus" pins real)
first=${cpus%,*} second=${cpus#*,}

expect "$both" pinned pins real
expect "$both" pinned env pins real
expect "$first $second $first $second" lines pinned pins fork 4

# Programs that a script starts are spread, and one that has ended leaves its place.
mkfifo "$scratch/started" "$scratch/done"
for shell in sh bash; do
  expect "$first $first $second" lines pinned $shell -c 'pins real
    pins hold "$0" &
    read -r line <"$0/started"; pins real; echo >"$0/done"; wait' "$scratch"
done

# A shell that waits for its child takes no place.
for shell in sh bash; do
  expect "$first $second" lines pinned $shell -c '$1 -c "pins hold $0; true" &
    read -r line <"$0/started"; $1 -c "pins real; true"; echo >"$0/done"; wait' "$scratch" $shell
done

expect loaded pinned timeout 20 pins load "$(dirname "$(command -v pins)")/libcommand_waits_for_thread.so"
if unshare --user --pid --fork true 2>/dev/null; then
  expect '2 2' lines pinned sh -c 'python3 -c "
import os, threading
threading.Thread().start()
os.system(\"unshare --user --pid --fork nproc\")
print(len(os.sched_getaffinity(0)))"; true'
fi

expect 2 pinned pins count
expect '2 2' lines pinned sh -c 'pins count; nproc; true'
expect "13 $both 1 then $first" counted pinned "$(command -v pins)" programs

for cpu in "$first" "$second"; do
  expect "$cpu" pinned pins choose "$cpu"
  expect "$cpu" pinned taskset -c "$cpu" pins real
  expect "$cpu 1 $cpu $cpu" lines pinned sh -c \
    'for question in real count "fork 2"; do taskset -c "$0" pins $question; done' "$cpu"
  expect "$cpu" pinned sh -c 'taskset -pc "$0" $$ >/dev/null; pins real; true' "$cpu"
done

# The table is gone with the last process that used it.
table=$(pinned printenv NUMATYPE_RUN_SEATS)
expect '' awk -v id="$table" 'id !~ /^[0-9]+$/ || $2 == id + 0 && NR > 1' /proc/sysvipc/shm
finish
