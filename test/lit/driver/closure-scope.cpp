// With scope=closure, a unit must see that a class is placed, or be named at start-up.
// DEFINE: %{build} = %numatype_cxx -O2 -fplugin-arg-numatype-scope=closure
// RUN: %{build} -c -DMETHODS %s -o %t.o && %{build} %s %t.o %libs -o %t && %t 2>&1 | FileCheck %s
// RUN: %{build} -S -emit-llvm -DMETHODS %s -o - | FileCheck %s --check-prefix=IR
#include <numatype/attributes.hpp>

struct NUMATYPE_PLACEABLE Marked {
  int* cell;
  void fill();
};
struct Unmarked {
  int* cell;
  void fill();
};
struct Outside {
  int* cell;
  void fill();
};

#ifdef METHODS
// IR-LABEL: define {{.*}} @_ZN6Marked4fillEv
// IR: @numatype_abi1_new.
void Marked::fill() { cell = new int(); }
void Unmarked::fill() { cell = new int(); }
// IR-LABEL: define {{.*}} @_ZN7Outside4fillEv
// IR: @_Znwm(
void Outside::fill() { cell = new int(); }
#else
#include <show.hpp>
#include <vector>

std::vector<long> history;

struct Local {
  std::vector<int> cells;
  void fill() {
    cells.push_back(1);
    history.push_back(1);
  }
};

struct Scoped {
  int* cell;
  void fill() { cell = new int(); }
};

Scoped* make_scoped() {
  const numatype::scope on{3};
  return new Scoped();
}

// CHECK-NOT: {{Marked|Outside}}
// CHECK: numatype: Unmarked is placed, but {{.*}}closure-scope.cpp
// CHECK-NOT: numatype:
int main() {
  auto* marked = new numa<Marked, 1>();
  marked->fill();
  show("marked", marked->cell);  // CHECK: marked: node 1

  auto* local = new numa<Local, 2>();
  local->fill();
  show("local", local->cells.data());  // CHECK: local: node 2
  show("global", history.data());      // CHECK: global: ordinary

  Scoped* scoped = make_scoped();
  scoped->fill();
  show("scoped", scoped->cell);  // CHECK: scoped: node 3

  (new numa<Unmarked, 3>())->fill();
}
#endif
