// Clang's checks of indirect calls accept the inline functions that numatype would rename.
// DEFINE: %{flags} =
// DEFINE: %{test} = %numatype_cxx %{flags} -c -DONLY_CALLS %s -o %t.o && %numatype_cxx %{flags} -fuse-ld=lld -rdynamic %t.o %s %libs -o %t && %t | FileCheck %s
// REDEFINE: %{flags} = -O0 -flto -fvisibility=default -fsanitize=cfi-icall -fno-sanitize-ignorelist
// RUN: %{test}
// REDEFINE: %{flags} = -O2 -flto=thin -fvisibility=default -fsanitize=cfi-icall -fno-sanitize-ignorelist
// RUN: %{test}
// REDEFINE: %{flags} = -O2 -flto -fvisibility=hidden -fsanitize=cfi-icall,cfi-vcall,cfi-mfcall -fno-sanitize-ignorelist
// RUN: %{test}
// REDEFINE: %{flags} = -O2 -fsanitize=kcfi
// RUN: %{test}
// REDEFINE: %{flags} = -O2 -fsanitize=function -fsanitize-trap=function
// RUN: %{test}
struct Box {
  int* item = nullptr;
  [[gnu::noinline]] void fill() { item = new int; }
  virtual void refill() { item = new int; }
};

[[gnu::noinline]] inline void pack(Box& box) { box.item = new int; }

#ifdef ONLY_CALLS
void call_both(Box& box) {
  pack(box);
  box.fill();
}
#else
#include <show.hpp>

void (*volatile function)(Box&) = pack;
void (Box::* volatile method)() = &Box::fill;

int main() {
  Box* volatile box = new numa<Box, 1>();
  function(*box);
  show("function", box->item);  // CHECK: function: node 1
  (box->*method)();
  show("method", box->item);  // CHECK: method: node 1
  box->refill();
  show("virtual", box->item);  // CHECK: virtual: node 1
}
#endif
