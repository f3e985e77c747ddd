// The runtime is asked to read a pointer only where its object may be gone.
// RUN: %ir | FileCheck %s
struct Shard {
  int* cell;
};

void unseen();
inline int twice(int number) { return 2 * number; }

struct Router {
  Shard* shard;
  int count;
  void at_once();
  void after_a_use();
  void after_a_call();
};

// CHECK-LABEL: define {{.*}} @_ZN6Router7at_onceEv
// CHECK-NOT: @numatype_abi1_peek
void Router::at_once() {
  count = twice(count);
  shard->cell = new int;
}

// CHECK-LABEL: define {{.*}} @_ZN6Router11after_a_useEv
// CHECK-NOT: @numatype_abi1_peek
void Router::after_a_use() {
  unseen();
  ++count;
  shard->cell = new int;
}

// CHECK-LABEL: define {{.*}} @_ZN6Router12after_a_callEv
// CHECK: @numatype_abi1_peek(
void Router::after_a_call() {
  unseen();
  shard->cell = new int;
}
