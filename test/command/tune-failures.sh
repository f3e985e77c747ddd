#!/bin/sh
# What `numatype tune` keeps, and leaves running, when a run fails, hangs or is interrupted.
# shellcheck disable=SC2016  # what is in single quotes must not be expanded here
# shellcheck source=test/command/tuning.sh
. "$(dirname "$0")/tuning.sh"

is_plain='! grep -q "THP_enabled:.0" /proc/self/status'
count='echo >>count; n=$(wc -l <count)'

capture tune --json saved.json --csv saved.csv -- sh -c \
  "$is_plain || exit 0; $count; [ \$n != 4 ] || { echo disk full >&2; exit 7; }"
ended 7 'disk full'
expect_part '(none)  [1 failed, 4 timed]' echo "$out"
expect '11 [4, 5] False' from_json \
  "len(saved['runs']), sorted(len(each['seconds']) for each in saved['ranking']), saved['interrupted']"
expect 1 grep -c ',final,default,default,default,default,default,default,,7,the command ended' saved.csv
expect 10 grep -Ec ',[0-9]+\.[0-9]{6},0,$' saved.csv

# A failed first run leaves the earlier results alone.
capture tune --json saved.json -- false
ended 1 'cannot tune'
expect 11 from_json "len(saved['runs'])"

cp "$(command -v probe)" vanishing
rm count
capture env PATH="$PWD:$PATH" sh -c "numatype tune $(lines echo "$two_ways") --json saved.json \
  --cleanup '$count; [ \$n != 5 ] || rm vanishing' -- vanishing"
ended 127 'vanishing: command not found'
expect 5 from_json "sum(run['seconds'] is not None for run in saved['runs'])"

# The command can still use the terminal.
expect_part '1.00x  (none)' python3 -c 'import pty, sys; pty.spawn(sys.argv[1:])' \
  sh -c "numatype tune $(lines echo "$two_ways") -- stty -F /dev/tty sane" </dev/null

# One that ends well on Ctrl-C has not done its work, so its time is not kept.
rm count
capture interrupt TERM --json saved.json -- sh -c \
  "$count; [ \$n = 4 ] || exit 0; trap 'exit 0' TERM; touch now; sleep 300 & wait"
expect 3 from_json "len(saved['runs'])"

capture tune -- sh -c 'seq 3000000 >&2; stat -L -c %F /proc/$$/fd/2 >kind; exit 1'
ended 1 '2999999
3000000
numatype: '
[ ${#err} -lt 20000 ] || fail 'only the end of the output'
expect fifo cat kind

# One that ignores SIGTERM, in a session of its own.
daemon='(trap "" TERM; setsid sleep 300 & echo $! >>pids)'
capture tune --timeout 1.5 -- sh -c "$is_plain || { $daemon; echo \$\$ >>pids; exec sleep 300; }"
ended 0 'dropping --huge-pages off: the command did not end within 1.5 s'
expect '' survivors

rm pids
capture tune -- sh -c 'setsid sleep 300 & echo $! >>pids'
ended 0 '[11/11]'
expect '' survivors

hangs_late="$count; [ \$n = 8 ] || exit 0; setsid sleep 300 & echo \$! >>pids; touch now; wait"
for signal in INT:130 TERM:143 HUP:129; do
  rm -f count pids saved.json cleaned
  capture interrupt ${signal%:*} --json saved.json --cleanup 'echo >>cleaned' -- sh -c "$hangs_late"
  ended ${signal#*:} 'interrupted after 7 of 11 runs'
  expect_part '1.00x  (none)' echo "$out"
  expect '7 True' from_json "sum(run['seconds'] > 0 for run in saved['runs']), saved['interrupted']"
  expect 8 grep -c '' cleaned
  expect '' survivors
done

rm count pids
capture interrupt KILL -- sh -c "$hangs_late"
for _ in $(seq 100); do [ -z "$(survivors)" ] || sleep 0.1; done
expect '' survivors
finish
