// A numa<T,k> being constructed, and its arguments.
// RUN: %run_everywhere
#include <memory>
#include <show.hpp>
#include <string>
#include <vector>

struct Named {
  std::string name;
  explicit Named(std::string given = std::string(40, 'd')) : name(std::move(given)) {}
};
struct Outer {
  numa<Named, 3>* by_default = new numa<Named, 3>();
  numa<Named, 2>* by_constructor;
  numa<Named, 0> embedded;
  Outer() : by_constructor(new numa<Named, 2>()), embedded(std::string(40, 'e')) {}
};

const void* address_of(const numa<int, 1>* placed = new numa<int, 1>()) { return placed; }

int main() {
  show("default argument", numa<Named, 1>().name.data());  // CHECK: default argument: node 1
  show("as default", address_of());                        // CHECK: as default: node 1

  const auto unique = std::make_unique<numa<Named, 2>>(std::string(40, 'u'));
  show("make_unique", unique->name.data());  // CHECK: make_unique: node 2
  show("shared array", std::make_shared<numa<int, 3>[]>(4).get());  // CHECK: shared array: node 3
  show("allocator", std::vector<numa<int, 1>>(4).data());           // CHECK: allocator: node 1

  const auto* outer = new numa<Outer, 1>();
  show("by default", outer->by_default);           // CHECK: by default: node 3
  show("by constructor", outer->by_constructor);   // CHECK: by constructor: node 2
  show("embedded", outer->embedded.name.data());  // CHECK: embedded: node 0

  int next = 2;
  const auto chosen = numatype::make_on<Named>(++next, std::string(40, 'c'));
  show("make_on", chosen->name.data());  // CHECK: make_on: node 3

  auto* pointer = new numa<int*, 2>(new int());
  show("pointer", pointer);   // CHECK: pointer: node 2
  show("pointee", *pointer);  // CHECK: pointee: ordinary
  *pointer = new int();
  show("stored", *pointer);  // CHECK: stored: ordinary
}
