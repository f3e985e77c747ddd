// A rewritten override makes its result for the caller, and a prebuilt one for its receiver.
// DEFINE: %{callees} =
// DEFINE: %{caller} =
// DEFINE: %{test} = %numatype_cxx %{callees} -fPIC -shared -DCALLEES %s -o %t.so && %numatype_cxx %{caller} %s %t.o %t.so %libs -o %t && %t | FileCheck %s
// RUN: %cxx -O2 -c -DPREBUILT %s -o %t.o
// REDEFINE: %{callees} = -O2
// RUN: %{test}
// REDEFINE: %{caller} = -O2 -DTAIL_CALLS
// RUN: %{test}
// REDEFINE: %{callees} = -Os
// RUN: %{test}
// REDEFINE: %{callees} = -O0
// REDEFINE: %{caller} = -Os
// RUN: %{test}
#include "Inputs/marks.hpp"

struct Maker {
  int* kept = nullptr;
  Maker* next = this;
  IF_PREBUILT virtual int* make(long hops) = 0;
};

struct Other {
  virtual void first() {}
};

struct Prebuilt : Maker {
  IF_PREBUILT int* make(long hops) override;
};
struct Rewritten : Maker {
  IF_PREBUILT int* make(long hops) override;
};
struct BehindThunk : Other, Maker {
  IF_PREBUILT int* make(long hops) override;
};
struct Keeper : Rewritten {
  IF_PREBUILT int* make(long hops) override;
};

#define BODY                                             \
  int* result;                                           \
  if (hops > 0) {                                        \
    FOR_CALLER(result = next->make(hops - 1));           \
  } else {                                               \
    kept = new int;                                      \
    FOR_CALLER(result = new int);                        \
  }                                                      \
  return result

#if defined(PREBUILT)
int* Prebuilt::make(long hops) { BODY; }
#elif defined(CALLEES)
[[gnu::noinline]] int* Rewritten::make(long hops) { BODY; }
[[gnu::noinline]] int* BehindThunk::make(long hops) { BODY; }
int* Keeper::make(long hops) {
  kept = Rewritten::make(hops);
  return nullptr;
}
#else
#include <show.hpp>

struct Inlined : Maker {
  IF_PREBUILT int* make(long hops) override { BODY; }
};

struct Client {
  int* got = nullptr;

  void fetch(const char* label, Maker* maker, long hops = 0) {
    got = maker->make(hops);
    show(label, got);
    show("kept", maker->kept);
  }
};

int main() {
  Client* client = new numa<Client, 2>();
  client->fetch("prebuilt", new numa<Prebuilt, 1>());
  // CHECK: prebuilt: node 1
  // CHECK-NEXT: kept: node 1
  client->fetch("inlined", new numa<Inlined, 1>());
  // CHECK-NEXT: inlined: node 2
  // CHECK-NEXT: kept: node 1
  client->fetch("keeper", new numa<Keeper, 1>());
  // CHECK-NEXT: keeper: ordinary
  // CHECK-NEXT: kept: node 1

#ifdef TAIL_CALLS
  constexpr long hops = 10'000'000;
#else
  constexpr long hops = 3;
#endif
  client->fetch("rewritten", new numa<Rewritten, 1>(), hops);
  // CHECK-NEXT: rewritten: node 2
  // CHECK-NEXT: kept: node 1
  client->fetch("thunk", new numa<BehindThunk, 1>(), hops);
  // CHECK-NEXT: thunk: node 2
  // CHECK-NEXT: kept: node 1

  Rewritten local;
  client->fetch("local", &local);
  // CHECK-NEXT: local: node 2
  // CHECK-NEXT: kept: node 2

  Maker* volatile placed = new numa<Rewritten, 1>();
  Maker* volatile ordinary = new Rewritten();
  show("no owner", placed->make(hops));  // CHECK-NEXT: no owner: ordinary
  const numatype::scope on{3};
  show("scope", ordinary->make(0));  // CHECK-NEXT: scope: node 3
  show("kept", ordinary->kept);      // CHECK-NEXT: kept: ordinary
}
#endif
