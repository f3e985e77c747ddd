#!/bin/sh
# How `numatype tune` starts, awaits and stops a server. The servers here are scripts.
# shellcheck disable=SC2016  # what is in single quotes must not be expanded here
# shellcheck source=test/command/tuning.sh
. "$(dirname "$0")/tuning.sh"

cat >server <<'END'
#!/bin/sh
echo $$ >>pids
echo "listening $(grep THP_enabled /proc/self/status | cut -f 2)" | tee -a log
trap 'echo stopped >>log; rm up; kill $!; exit' TERM
sleep 300 &
sleep 0.1
echo $$ >up
wait
END
chmod +x server
serve() { tune --ready 'test -s up' "$@"; }
# Each different run in the log, with its count.
runs() { xargs -n "$1" <log | sort | uniq -c | xargs; rm log; }

# The options are the server's alone, and only the client is timed.
capture serve --setup 'echo setup >>log' --cleanup 'echo cleanup >>log' --json saved.json \
  --client 'test -s up && grep THP_enabled /proc/self/status | cut -f 2 >>log' -- ./server
ended 0 '[11/11]'
expect '5 setup listening 0 1 stopped cleanup 6 setup listening 1 1 stopped cleanup' runs 6
expect True from_json "min(run['seconds'] for run in saved['runs']) < 0.1"
expect '' survivors

# A launcher that ends, with its own way to stop and with none.
capture serve --client true --stop 'echo asked >>log; kill "$(cat up)"' -- sh -c 'setsid ./server &'
ended 0 '[11/11]'
expect '5 listening 0 asked stopped 6 listening 1 asked stopped' runs 4
capture serve --client true -- sh -c 'setsid ./server &'
expect '5 listening 0 stopped 6 listening 1 stopped' runs 3
expect '' survivors

capture serve --client true -- sh -c 'echo port in use; exit 3'
ended 3 'port in use
numatype: with no options, the server ended with status 3'
capture serve --client true -- true
ended 125 'the server ended before it was ready'
capture serve --client 'echo refused >&2; exit 4' --cleanup 'echo cleanup >>log' -- ./server
ended 4 'listening 1
refused
numatype: with no options, the client ended with status 4'
expect '1 listening 1 stopped cleanup' runs 4
capture serve --client 'kill -KILL "$(cat up)"; rm up; sleep 0.5' -- ./server
ended 137 'the server ended with status 137'
capture serve --client true --setup 'exit 5' -- touch started
ended 5 '--setup ended with status 5'
expect '' find . -name started
capture serve --client true --stop 'rm elsewhere' -- touch elsewhere
ended 125 'left no process'
expect '' find . -name elsewhere
capture serve --client true --stop 'exit 6' -- ./server
ended 6 '--stop ended with status 6'
capture tune --client true --ready no-such-probe -- sleep 300
ended 127 '--ready ended with status 127'

for probe in false 'sleep 300'; do
  capture tune --timeout 0.5 --client true --ready "$probe" -- ./server
  ended 124 '--ready did not succeed within 0.5 s'
done
capture serve --timeout 1 --client false -- sh -c 'trap "" TERM; echo $$ | tee up >>pids; sleep 300'
ended 1 'went on after SIGTERM, so it was killed'
rm log up

capture interrupt INT --ready 'test -s up' --client 'echo $$ >>pids; touch now; sleep 300' \
  --stop 'echo asked >>log; kill "$(cat up)"' --cleanup 'echo cleanup >>log' -- ./server
ended 130 'interrupted'
expect '1 listening 1 asked stopped cleanup' runs 5
expect '' survivors
finish
