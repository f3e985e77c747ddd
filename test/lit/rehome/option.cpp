// Only a unit that asks for it rehomes, even where another has a copy of the same inline function.
// RUN: %plain_cxx -c -DPLAIN %s -o %t.plain.o
// RUN: %numatype_cxx -c %s -o %t.rehome.o
// RUN: %cxx %t.plain.o %t.rehome.o %libs -o %t && %t | FileCheck %s
// RUN: %cxx %t.rehome.o %t.plain.o %libs -o %t && %t | FileCheck %s
// RUN: %plain_cxx -DPLAIN -S -emit-llvm %s -o - | not grep -E 'abi1_.*rehom|\.rehome'
#include "Inputs/elsewhere.hpp"

struct Shard {
  std::vector<std::string> names;
  const char* add(std::string&& name) { return names.emplace_back(std::move(name)).data(); }
};

const char* add_plainly(Shard& shard);

#ifdef PLAIN
const char* add_plainly(Shard& shard) { return shard.add(ordinary_text()); }
#else
int main() {
  show("without", add_plainly(placed<Shard>(1)));       // CHECK: without: ordinary
  show("with", placed<Shard>(1).add(ordinary_text()));  // CHECK: with: node 1
}
#endif
