#!/bin/sh
# Help, bad arguments, and what passes between the caller and the program.
# shellcheck disable=SC2016  # what is in single quotes must not be expanded here
. "$(dirname "$0")/expect.sh"

expect_part 'tune' numatype --help
expect_part 'numatype 0.' numatype --version
expect_part '--latency' numatype info --help
expect_part 'numatype run [OPTIONS] -- COMMAND' numatype run --help
expect_part '--runs' numatype tune --help

expect_line 2 'choose info, run, tune or profile' numatype
expect_line 2 "'stop' is no subcommand" numatype stop
expect_line 2 "does not take '--jsno'" numatype info --jsno
expect_line 2 "does not take 'more'" numatype info more
expect_line 2 'takes no command' numatype info -- true
expect_line 2 'NUMA_NODE_MAP="0=4000"' env NUMA_NODE_MAP=0=4000 numatype info
for subcommand in run tune; do
  expect_line 2 'after two dashes' numatype $subcommand
  expect_line 2 'after two dashes' numatype $subcommand --
  expect_line 2 'after two dashes' numatype $subcommand ls -l
  expect_line 2 "does not take '--fast'" numatype $subcommand --fast -- true
  expect_line 2 '--affinity' numatype $subcommand --affinity -- true
  expect_line 2 "'wide' is not one of sparse, dense" numatype $subcommand --affinity wide -- true
  expect_line 2 'jemalloc' numatype $subcommand --allocator hoard -- true
  expect_line 2 'on, off' numatype $subcommand --huge-pages yes -- true
  expect_line 2 'on, off' numatype $subcommand --autonuma '' -- true
  for memory in bind bind= bind=N bind=-1 bind=1x preferred=99999999999 local=0; do
    expect_line 2 "'$memory' is not one of" numatype $subcommand --memory $memory -- true
  done
  expect_line 2 'no memory on node 4000' numatype $subcommand --memory bind=4000 -- true
  expect_line 127 'no-such-program: command not found' numatype $subcommand -- no-such-program
done
expect_line 2 '--affinity' numatype run --affinity sparse --affinity dense -- true
expect_line 2 'cannot go with' numatype run --autonuma on --memory interleave -- true
expect_line 2 'cannot go with' numatype run --per-node --memory bind=0 -- true
expect_line 2 '{1+cpus} calculates with a list' numatype run --per-node -- echo '{1+cpus}'
expect_line 2 '--client requires --ready' numatype tune --client true -- true
expect_line 2 '--ready requires --client' numatype tune --ready true -- true
expect_line 2 '--stop requires --client' numatype tune --stop true -- true
expect_line 2 'is empty' numatype tune --ready true --client '' -- true
for seconds in 0 -1 nan 1e99 soon; do
  expect_line 2 '--timeout' numatype tune --timeout $seconds -- true
done
expect_line 2 'the same file' numatype tune --json "$scratch/a" --csv "$scratch/./a" -- true
expect_line 125 '--csv: cannot write' numatype tune --csv "$scratch/absent/a" -- true
expect_line 2 '--runs' numatype tune --runs 1 -- true
expect_line 2 '--runs' numatype tune --runs many -- true

expect '<><a b><$HOME><*><--><--help><++><[x,y]><{node}><run>' \
  numatype run --affinity dense -- printf '<%s>' '' 'a b' '$HOME' '*' -- --help ++ '[x,y]' '{node}' run
expect 'input' sh -c 'echo input | numatype run -- cat'
expect "$(env -u _ | sort)" sorted numatype run -- env -u _
expect 42 sh -c 'numatype run -- sh -c "exit 42"; echo $?'
expect_part 143 sh -c 'numatype run -- sh -c "kill \$\$"; echo $?'

# A signal to the whole group reaches an instance once.
expect_part 'signals: 1' setsid numatype run --per-node -- python3 -c '
import os, signal
signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGRTMIN])
if os.environ["NUMATYPE_INDEX"] == "0":
    os.killpg(0, signal.SIGRTMIN)
    print("signals:", len(list(iter(lambda: signal.sigtimedwait([signal.SIGRTMIN], 0.5), None))))'

expect_part ran sh -c 'ulimit -v 60000; numatype run --huge-pages on -- probe ran'

echo 'echo a shell ran this' >"$scratch/script"
expect_line 126 'Permission denied' numatype run -- "$scratch/script"
chmod +x "$scratch/script"
expect_line 126 'Exec format error' numatype run -- "$scratch/script"
expect_line 127 'No such file' numatype run -- "$scratch/absent"
expect_line 125 'cannot write' sh -c 'numatype info >/dev/full'

expect_part 'True' sh -c 'numatype info --json --latency | python3 -c "
import json, sys
facts = json.load(sys.stdin)
print(len(facts[\"logical_map\"]) == 32 and facts[\"latencies\"][0][\"nanoseconds\"] > 0)"'
finish
