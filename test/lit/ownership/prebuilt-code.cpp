// Code that was built without the plugin is guarded at the call, and its copies of inline
// functions do not replace ours.
// RUN: %cxx -O0 -c -DPREBUILT %s -o %t.o
// RUN: %numatype_cxx -O0 %t.o %s %libs -o %t && %t | FileCheck %s
// RUN: %numatype_cxx -O2 %t.o %s %libs -o %t && %t | FileCheck %s
struct Stack {
  int* top = nullptr;
  [[gnu::noinline]] void push_inline() { top = new int(); }
  void push_prebuilt();
  virtual void push_virtual();
  virtual ~Stack() = default;
};

using Method = void (Stack::*)();
Method address_in_library();

#ifdef PREBUILT
void Stack::push_prebuilt() { push_inline(); }
void Stack::push_virtual() { push_inline(); }
Method address_in_library() { return &Stack::push_inline; }
#else
#include <show.hpp>

int main() {
  Stack* volatile stack = new numa<Stack, 1>();
  stack->push_inline();
  show("inline", stack->top);  // CHECK: inline: node 1
  stack->push_prebuilt();
  show("prebuilt", stack->top);  // CHECK: prebuilt: node 1
  stack->push_virtual();
  show("virtual", stack->top);  // CHECK: virtual: node 1
  std::printf("one address: %d\n", address_in_library() == &Stack::push_inline);  // CHECK: one address: 1
}
#endif
