// A move into a plain local costs nothing: the call goes once inlining has shown the destination.
// RUN: %ir | FileCheck %s
#include <string>
#include <vector>

struct Request {
  std::string key;
  std::vector<int> values;
};

void use(const Request&);

// CHECK-LABEL: define {{.*}} @into_local(
// CHECK-NOT: @numatype_abi1_rehome
extern "C" void into_local(Request& from) {
  const Request local = std::move(from);
  use(local);
}

// CHECK-LABEL: define {{.*}} @into_unknown(
// CHECK-COUNT-2: call preserve_mostcc void @numatype_abi1_rehome(
extern "C" void into_unknown(void* to, Request& from) { new (to) Request(std::move(from)); }
