// Each kind of region gives the calls in it the owners that Marks.h promises.
// RUN: %run
#include <show.hpp>

#include "Inputs/marks.hpp"

#define PROBE(label) show(label, new int)

struct Wide {
  int k;
  long wide_k;
  Wide* far;
};

struct Maker {
  int* cell = nullptr;

  [[gnu::noinline]] void nest() {
    ON_NODE(2,
            SIMPLE_REGION(CALLER, PROBE("caller"), ON_NODE(3, PROBE("inner")),
                          SIMPLE_REGION(OUTER, PROBE("cancelled"))),
            PROBE("after"));
    ON_NODE(2, SIMPLE_REGION(BARRIER, PROBE("barrier")));
    PROBE("own");
  }
};

[[gnu::noinline]] void load(Wide& from) {
  REGION(LOADED_NODE, &from, 0, 4, PROBE("int"));
  REGION(LOADED_NODE, &from, 8, 8, PROBE("long"));
  REGION(LOADED, &from, 16, 100'000, PROBE("null and far"));
  REGION(LOADED | CHECKED, &from, 16, -8, PROBE("null and before"));
}

[[gnu::noinline]] void if_placed(const void* owner) {
  REGION(ADDRESS | IF_PLACED, owner, 0, 0, PROBE("if placed"));
}

int main() {
  Maker* maker = new numa<Maker, 1>();
  Wide* wide = new Wide{2, 3, nullptr};
  const numatype::scope on{4};

  maker->nest();
  // CHECK: caller: node 4
  // CHECK-NEXT: inner: node 3
  // CHECK-NEXT: cancelled: node 2
  // CHECK-NEXT: after: node 2
  // CHECK-NEXT: barrier: node 4
  // CHECK-NEXT: own: node 1

  load(*wide);
  // CHECK-NEXT: int: node 2
  // CHECK-NEXT: long: node 3
  // CHECK-NEXT: null and far: node 4
  // CHECK-NEXT: null and before: node 4

  if_placed(maker);
  if_placed(wide);
  // CHECK-NEXT: if placed: node 1
  // CHECK-NEXT: if placed: node 4
}
