#!/bin/sh
# What `numatype tune` runs and prints. How it ranks is tested on made-up times, in contest_test.cpp.
# shellcheck disable=SC2016  # what is in single quotes must not be expanded here
. "$(dirname "$0")/expect.sh"
require_allocators jemalloc mimalloc

# Prints each group of `size` lines, sorted, as one line; and a repeated one once, with its count.
rounds() {
  xargs -n "$1" | while read -r round; do echo "$round" | xargs -n 1 | sort | xargs; done | uniq -c | xargs
}
logged_rounds() { tail -n +2 "$scratch/log" | rounds 3; }

capture numatype tune --runs 5 --affinity default --memory default --huge-pages default \
  --autonuma default --allocator jemalloc,mimalloc -- \
  sh -c 'probe malloc >>"$0"; echo noise; echo noise >&2' "$scratch/log"
table=$out progress=$err
case $status:$out$err in 0:*noise*noise*|[1-9]*) fail "success, and none of the command's output" ;; esac
expect '5 libc libjemalloc libmimalloc' logged_rounds
expect_part '[16/16]' echo "$progress"
expect 3 sh -c 'echo "$0" | grep -Ec "^ +[1-3] +[0-9.]+ m?s +[0-9.]+-[0-9.]+ m?s +[0-9.]+x "' "$table"
expect_part '1.00x  (none)' echo "$table"
expect 1 sh -c 'echo "$0" | grep -Ec "within the noise|fastest with no|^    numatype run --"' "$table"

# A library of the right name that does not replace malloc is passed over.
impostor=$(ldd "$(command -v numatype)" | awk '$1 ~ /^libnuma[.]/ { print $3 }')
cp "$impostor" "$scratch/libmimalloc.so.3"
capture env LD_LIBRARY_PATH="$scratch" numatype run --allocator mimalloc -- probe malloc
if /sbin/ldconfig -p | grep -q 'libmimalloc.so.2 '; then
  expect libmimalloc echo "$out"
else
  expect_part 'is not installed' echo "$err"
fi

# A combination under which the command fails is dropped, and the rest go on.
capture numatype tune --runs 5 -- sh -c '[ "$(probe malloc)" != libjemalloc ]'
case $status:$out in 0:*jemalloc*|[1-9]*) fail 'a table without jemalloc' ;; esac
expect_part 'dropping --allocator jemalloc: the command ended with status 1' echo "$err"

capture numatype tune -- sh -c 'echo no such table >&2; exit 9'
case $status:$err in 9:*'no such table'*'cannot tune'*) ;; *) fail "the command's own error" ;; esac
finish
