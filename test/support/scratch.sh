# shellcheck shell=bash disable=SC2034  # the variables are for the scripts that source this one
# Starts a test that acts as a user: moves to an empty folder outside the checkout, and gives it the
# installed package's flags and a few assertions.
set -euo pipefail

here=$(dirname "$(realpath "$0")")
checkout=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
read -ra cflags < <(pkg-config --cflags numatype)
read -ra libs < <(pkg-config --libs numatype)
plugin=$(pkg-config --variable=plugin numatype)
include_dir=$(pkg-config --variable=includedir numatype)
bin_dir=$include_dir/../bin
clang_version=$(pkg-config --variable=clang_version numatype)
clang_major=${clang_version%%.*}

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# Skips the test, or in CI fails it.
cannot_run() {
  echo "cannot run: $*" >&2
  [[ -z ${CI-} ]] || exit 1
  exit 77
}

need_program() {
  command -v "$1" >/dev/null || cannot_run "$1 is not installed"
}

# need_header HEADER [FLAG...]
need_header() {
  "$CXX" "${@:2}" -E -x c++ - <<<"#include <$1>" &>/dev/null || cannot_run "<$1> is not installed"
}

# expect_text TEXT FILE. Line breaks count as spaces, since CMake wraps its messages.
expect_text() {
  [[ $(tr -s ' \n' ' ' <"$2") == *"$1"* ]] || { cat "$2" >&2; fail "expected '$1' in the above"; }
}

# expect_failure TEXT COMMAND... leaves the command's output in failure.log.
expect_failure() {
  if "${@:2}" &>failure.log; then
    cat failure.log >&2
    fail "expected this to fail: ${*:2}"
  fi
  expect_text "$1" failure.log
}
