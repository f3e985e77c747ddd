#!/usr/bin/env bash
# What cannot work is refused with its cause, and before the program runs.
source "$(dirname "$0")/../support/scratch.sh"

PATH=$bin_dir:$PATH
cat >main.cpp <<'CPP'
#include <cstdio>
#include <numatype.hpp>
int main() {
  std::fclose(std::fopen("has-run", "w"));
  std::puts(numatype::node_of(numatype::make_on<int>(1).get()) ? "placed" : "ordinary");
}
CPP
"$CXX" -std=c++20 "${cflags[@]}" main.cpp "${libs[@]}" -o program

expect_failure "not in range" numatype profile --nodes 0 -- ./program
expect_failure "--nodes" numatype profile --nodes two -- ./program
expect_failure "does not take '--fast'" numatype profile --fast -- ./program
expect_failure "after two dashes" numatype profile ./program
expect_failure "--json: cannot write 'no/such.json': No such file" \
  numatype profile --json no/such.json -- ./program
expect_failure "--folded: cannot write '.': Is a directory" numatype profile --folded . -- ./program
expect_failure "the same file" numatype profile --json a --folded ./a -- ./program
expect_failure "./missing: No such file" numatype profile -- ./missing
expect_failure "is not one of" numatype run --policy far -- ./program
[[ ! -e has-run ]] || fail "the program ran"

echo kept >old.json
expect_failure "sleep is not linked with numatype" numatype profile --json old.json -- sleep 1000
expect_failure "ran no program that is linked" numatype profile --json old.json -- sh -c true
expect_text kept old.json
expect_failure "cannot write '/dev/full'" numatype profile --json /dev/full -- ./program

[[ $(numatype profile --nodes 2 -- ./program 2>report) == placed ]] || fail "the output changed"
expect_text "no code of the program was built with PROFILE" report

[[ $(NUMATYPE_STRICT=1 numatype run --policy off -- ./program 2>&1) == ordinary ]] ||
  fail "--policy off placed, or was not silent"
numatype run --policy off -- true 2>report
expect_text "so --policy has no effect on it" report
numatype tune --policy bind,off --affinity default --allocator default --huge-pages default \
  --runs 5 -- ./program >report 2>&1
expect_text "--policy off" report
