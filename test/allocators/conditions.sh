#!/bin/sh
# Runs this folder's programs, from the folder that they were built in.
#
#   conditions.sh CONDITION [ARGUMENT...]
set -eu

wrapper=$PWD/liballocators_wrapper.so

skip() {
  echo "cannot run: $1"
  [ -z "${CI-}" ] || exit 1
  exit 77
}

# run PRELOADED PROGRAM ARGUMENT...
run() {
  preloaded=$1 program=./allocators_$2
  shift 2
  env LD_PRELOAD="$preloaded" "$program" "$@" && return
  echo "FAILED with status $?: LD_PRELOAD='$preloaded' $program $*"
  exit 1
}

# every_check PRELOADED PROGRAM ALLOCATOR
every_check() {
  for check in calls lookups lazy_plug_in now_plug_in; do
    run "$@" $check "./liballocators_$3_plug_in.so"
  done
}

linked() {
  for binding in lazy now fixed; do every_check '' "$1_$binding" "$1"; done
}

glibc() {
  linked glibc
  every_check "$wrapper" glibc_now glibc
  run '' with_no_exports glibc calls
}

# allocator NAME LIBRARY
allocator() {
  # conda-forge's mimalloc, for one, is built to leave malloc alone.
  if command -v nm >/dev/null; then
    nm --dynamic --defined-only "$2" | grep -qw malloc || skip "$2 does not define malloc"
  fi
  linked "$1"
  for binding in lazy now; do every_check "$2" "glibc_$binding" "$1"; done
  every_check "$wrapper $2" glibc_now "$1"
}

sealed_libraries() {
  run "$PWD/liballocators_sealed.so" glibc_now glibc interposers
}

"$@"
