# shellcheck shell=sh disable=SC2154  # expect.sh sets the variables
# For the tests of `numatype tune`, which run in the scratch folder.
. "$(dirname "$0")/expect.sh"
cd "$scratch" || exit

# Two combinations and five rounds: eleven runs.
two_ways='--runs 5 --allocator default --affinity default --memory default --autonuma default
  --huge-pages default,off'
# shellcheck disable=SC2086
tune() { numatype tune $two_ways "$@"; }

# interrupt SIGNAL ARGUMENT...: sends it to tune's group, once a command has made the file "now".
interrupt() {
  sent=$1
  shift
  rm -f now
  # shellcheck disable=SC2086
  setsid numatype tune $two_ways "$@" &
  until [ -e now ]; do sleep 0.02; done
  kill -s "$sent" -- -$!
  wait $! 2>/dev/null
}

# ended STATUS TEXT: the captured command ended so, and that text is among its messages.
ended() { case $status:$err in "$1":*"$2"*) ;; *) fail "status $1 and: $2" ;; esac; }

# A Python expression's value, with the saved JSON as `saved`.
from_json() { python3 -c "import json; saved = json.load(open('saved.json')); print($1)"; }

# Those of the processes in the file "pids" that still exist.
survivors() {
  [ -s pids ] || echo 'none was started'
  while read -r pid; do [ ! -e "/proc/$pid" ] || echo "$pid"; done <pids
}
