// The linker decides whether a callee is guarded with its receiver: only if it is prebuilt.
// DEFINE: %{flags} =
// DEFINE: %{callees} = %{flags} -fPIC -ffunction-sections -fdata-sections -c -DCALLEES %s
// DEFINE: %{build} = %numatype_cxx %{callees} -o %t.new.o && %cxx -DPREBUILT %{callees} -o %t.old.o && %numatype_cxx %{flags} -c %s -o %t.o
// DEFINE: %{link} = %cxx %{flags} -Wl,--gc-sections,-z,defs
// DEFINE: %{new} = %libs -o %t && %t | FileCheck %s -DRESULT=2
// DEFINE: %{old} = %libs -o %t && %t | FileCheck %s -DRESULT=1
// RUN: %{build} && %{link} %t.o %t.new.o %{new} && %{link} %t.o %t.old.o %{old}
// REDEFINE: %{flags} = -O2 -fno-pic -no-pie -Qunused-arguments
// RUN: %{build} && %{link} %t.o %t.new.o %{new} && %{link} %t.o %t.old.o %{old}
// RUN: rm -f %t.a && llvm-ar rc %t.a %t.new.o && %{link} %t.o %t.a %{new}
// RUN: %cxx -shared %t.new.o -o %t.so && %{link} %t.o %t.so %{new}
// RUN: %cxx -shared %t.old.o -o %t.so && %t | FileCheck %s -DRESULT=1
// REDEFINE: %{flags} = -O2 -flto=thin -fuse-ld=lld -fvisibility=hidden -Qunused-arguments
// RUN: %{build} && %{link} %t.o %t.new.o %{new} && %{link} %t.o %t.old.o %{old}
// RUN: %ir | FileCheck %s --check-prefix=IR
#include "Inputs/marks.hpp"

struct Factory {
  int* kept = nullptr;
  IF_PREBUILT int* make();
};

FREE_FUNCTION int* make_with(Factory& factory);

template <class T>
struct Pool {
  T* kept = nullptr;
  IF_PREBUILT T* make();
};
extern template struct Pool<int>;

#ifdef CALLEES
#define BODY(kept)               \
  kept = new int;                \
  int* result;                   \
  FOR_CALLER(result = new int); \
  return result

int* Factory::make() { BODY(kept); }
int* make_with(Factory& factory) { BODY(factory.kept); }

template <class T>
T* Pool<T>::make() {
  BODY(kept);
}
template struct Pool<int>;
#else
#include <show.hpp>

// IR-LABEL: define {{.*}} @_Z7forwardR7Factory
// IR: @_ZN7Factory4makeEv.gate(
// IR-LABEL: define internal {{.*}} @_ZN7Factory4makeEv.gate(
// IR: icmp {{.*}} @_ZN7Factory4makeEv.numatype_rewritten
[[gnu::noinline]] int* forward(Factory& factory) { return factory.make(); }

int main() {
  Factory* factory = new numa<Factory, 1>();
  Pool<int>* pool = new numa<Pool<int>, 1>();
  const numatype::scope on{2};

  show("method", forward(*factory));      // CHECK: method: node [[RESULT]]
  show("kept", factory->kept);            // CHECK-NEXT: kept: node 1
  show("function", make_with(*factory));  // CHECK-NEXT: function: node [[RESULT]]
  show("kept", factory->kept);            // CHECK-NEXT: kept: node 1
  ON_NODE(2, show("pool", pool->make()));  // CHECK-NEXT: pool: node [[RESULT]]
  show("kept", pool->kept);                // CHECK-NEXT: kept: node 1
}
#endif
