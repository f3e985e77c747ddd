// Only a placed object rehomes, and only what is elsewhere. Any other keeps the very buffer.
// RUN: %run_everywhere
#include "Inputs/elsewhere.hpp"

std::vector<int> global;
numa<std::vector<int>, 2> placed_global;

[[gnu::noinline]] void move_to(const char* label, std::vector<int>& to) {
  std::vector<int>& from = placed<std::vector<int>>(1, 100);
  const int* const before = from.data();
  to = std::move(from);
  std::printf("%s, ", to.data() == before ? "kept" : "reallocated");
  show(label, to.data());
}

int main() {
  std::vector<int> local;
  numa<std::vector<int>, 2> placed_local;
  move_to("local", local);                            // CHECK: kept, local: node 1
  move_to("global", global);                          // CHECK: kept, global: node 1
  move_to("heap", *new std::vector<int>);             // CHECK: kept, heap: node 1
  move_to("same node", placed<std::vector<int>>(1));  // CHECK: kept, same node: node 1
  move_to("placed local", placed_local);              // CHECK: reallocated, placed local: node 2
  move_to("placed global", placed_global);            // CHECK: reallocated, placed global: node 2

  const numatype::scope on{3};
  move_to("local in a scope", local);  // CHECK: kept, local in a scope: node 1
}
