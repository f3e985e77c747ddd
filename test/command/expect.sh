# shellcheck shell=sh
# Assertions for the tests of the command, on the host and in the guest. A script ends in `finish`.

checks=0 failures=0
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Runs a command, and leaves its status in $status and its output in $out and $err.
capture() {
  checks=$((checks + 1))
  tried=$*
  "$@" >"$scratch/out" 2>"$scratch/err"
  status=$?
  out=$(cat "$scratch/out") err=$(cat "$scratch/err")
}

fail() {
  failures=$((failures + 1))
  printf 'FAILED: %s\n  expected: %s\n  status: %s\n  output: %s\n  errors: %s\n' \
    "$tried" "$1" "$status" "$out" "$err"
}

# expect OUTPUT COMMAND...: it succeeds, prints exactly that, and has no complaint.
expect() {
  wanted=$1
  shift
  capture "$@"
  [ "$status:$out:$err" = "0:$wanted:" ] || fail "$wanted"
}

# expect_part TEXT COMMAND...: it succeeds, and its output has that text.
expect_part() {
  wanted=$1
  shift
  capture "$@"
  case $status:$out in 0:*"$wanted"*) ;; *) fail "$wanted" ;; esac
}

# expect_line STATUS TEXT COMMAND...: it ends with that status, and one message that has that text.
expect_line() {
  wanted_status=$1 wanted=$2
  shift 2
  capture "$@"
  case $status:$(wc -l <"$scratch/err"):$err in
    "$wanted_status:1:numatype: "*"$wanted"*) ;;
    *) fail "status $wanted_status and one line with: $wanted" ;;
  esac
}

# For a script that changes the system's settings.
require_guest() {
  grep -qs numa-guest /init || { echo "$0 runs only in test/guest/numa-guest" >&2; exit 2; }
}

# These skip the test, or in CI fail it.
require_program() {
  command -v "$1" >/dev/null || { echo "cannot run: there is no $1"; exit $((${#CI} ? 1 : 77)); }
}
require_allocators() {
  for allocator; do
    numatype run --allocator "$allocator" -- probe >/dev/null || exit $((${#CI} ? 1 : 77))
  done
}

sorted() { "$@" | sort; }
lines() { "$@" | xargs; }

finish() {
  echo "$((checks - failures)) of $checks as expected"
  [ "$failures" -eq 0 ]
}
