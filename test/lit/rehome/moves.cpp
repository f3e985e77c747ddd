// Each way of handing over a buffer reallocates it on the node of the object that takes it.
// RUN: %run_everywhere
#include "Inputs/elsewhere.hpp"

template <class T>
void hand_over(T&& (*source)()) {
  show("source", source().data());
  show("constructed", placed<T>(1, source()).data());
  show("with an allocator", placed<T>(1, source(), typename T::allocator_type()).data());

  T& assigned = placed<T>(2);
  assigned = source();
  show("assigned", assigned.data());

  T& exchanged = placed<T>(3);
  (void)std::exchange(exchanged, source());
  show("exchanged", exchanged.data());
  std::printf("equal: %d\n", assigned == source() && exchanged == source());
}

int main() {
  hand_over(ordinary_text);
  // CHECK: source: ordinary
  // CHECK-NEXT: constructed: node 1
  // CHECK-NEXT: with an allocator: node 1
  // CHECK-NEXT: assigned: node 2
  // CHECK-NEXT: exchanged: node 3
  // CHECK-NEXT: equal: 1
  hand_over(ordinary_numbers);
  // CHECK-NEXT: source: ordinary
  // CHECK-NEXT: constructed: node 1
  // CHECK-NEXT: with an allocator: node 1
  // CHECK-NEXT: assigned: node 2
  // CHECK-NEXT: exchanged: node 3
  // CHECK-NEXT: equal: 1
  show("assign", placed<std::string>(1).assign(ordinary_text()).data());  // CHECK: assign: node 1

  std::string& far = placed<std::string>(2, 100, 'y');
  show("between nodes", placed<std::string>(1, std::move(far)).data());  // CHECK: nodes: node 1
}
