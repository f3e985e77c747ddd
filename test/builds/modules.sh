#!/usr/bin/env bash
# C++20 modules, built in one step or in two, and Clang's nested builds of header modules.
source "$(dirname "$0")/../support/scratch.sh"

compile() { "$CXX" -std=c++20 -O2 -fprebuilt-module-path=. "${cflags[@]}" "$@"; }
link_and_run() {
  compile "$here/modules/main.cc" stack.o depot.o "${libs[@]}" -o program
  ./program
  rm ./*.o ./*.pcm
}

for module in stack depot; do
  compile -c "$here/modules/$module.cppm" -fmodule-output=$module.pcm -o $module.o
done
link_and_run

for module in stack depot; do
  compile --precompile "$here/modules/$module.cppm" -o $module.pcm
  compile -Wno-unused-command-line-argument -c $module.pcm -o $module.o
done
link_and_run

cat >module.modulemap <<<'module counter { header "counter.hpp" export * }'
cat >counter.hpp <<<'struct Counter { int* count = nullptr; void start() { count = new int(0); } };'
cat >nested.cpp <<'END'
#include <numatype.hpp>
#include "counter.hpp"
int main() {
  Counter* counter = new numa<Counter, 1>();
  counter->start();
  return numatype::node_of(counter->count) == 1 ? 0 : 1;
}
END
compile -fmodules -fmodules-cache-path=cache -I. nested.cpp "${libs[@]}" -o nested
./nested
[[ -n $(find cache -name 'counter*.pcm') ]] || fail "no nested module was built"
