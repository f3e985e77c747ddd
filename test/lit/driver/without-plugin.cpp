// RUN: not %cxx -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=MISSING
// MISSING: error: {{.*}}numa<> needs the numatype plugin{{.*}}NUMATYPE_SHALLOW
// RUN: %cxx -fsyntax-only -Wall -Wextra -Werror %s
// RUN: %cxx -DNUMATYPE_SHALLOW -Wall -Wextra -Werror %s %libs -o %t && %t | FileCheck %s
#include <cstdlib>
#include <new>
#include <show.hpp>

struct Stack {
  int* top = nullptr;
  void push() { top = new int(); }
};
struct alignas(256) Aligned {};
struct Pooled {
  static void* operator new(std::size_t size) { return std::puts("own new"), std::malloc(size); }
  static void operator delete(void* block) { std::puts("own delete"), std::free(block); }
};

int main() {
  auto* stack = new numa<Stack, 1>();
  stack->push();
  show("object", stack);                               // CHECK: object: node 1
  show("owned", stack->top);                           // CHECK: owned: ordinary
  show("array", new numa<int, 2>[4]);                  // CHECK: array: node 2
  show("aligned", new numa<Aligned, 3>);               // CHECK: aligned: node 3
  show("nothrow", new (std::nothrow) numa<Stack, 2>);  // CHECK: nothrow: node 2
  show("in place", new (stack) numa<Stack, 1>);        // CHECK: in place: node 1

  auto* pooled = new numa<Pooled, 2>;  // CHECK: own new
  show("pooled", pooled);              // CHECK: pooled: node 2
  delete pooled;                       // CHECK: own delete
}
