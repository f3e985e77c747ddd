// A `new` becomes one call with its owners as arguments, and needs no guard.
// RUN: %ir | FileCheck %s --implicit-check-not=numatype_abi1_enter --implicit-check-not=deopt --implicit-check-not=llvm.assume

struct Stack {
  int* top;
  Stack* peer;
  void push();
  void push_array();
  void push_peer();
};

// CHECK-LABEL: define {{.*}} @_ZN5Stack4pushEv
// CHECK: call {{.*}} @numatype_abi1_new.gate(i64 4, ptr {{.*}}%this)
void Stack::push() { top = new int; }

// CHECK-LABEL: define {{.*}} @_ZN5Stack10push_arrayEv
// CHECK: call {{.*}} @numatype_abi1_new_array.gate(i64 8, ptr {{.*}}%this)
void Stack::push_array() { top = new int[2]; }

// CHECK-LABEL: define {{.*}} @_ZN5Stack9push_peerEv
// CHECK: [[PEER:%.*]] = load ptr
// CHECK: call {{.*}} @numatype_abi1_new2.gate(i64 4, ptr [[PEER]], ptr {{.*}}%this)
void Stack::push_peer() { peer->top = new int; }

// A local has no node of its own.
// CHECK-LABEL: define {{.*}} @_Z5localv
// CHECK: call {{.*}} @_Znwm(
int* local() {
  Stack stack;
  stack.push();
  return stack.top;
}

// Nor does an owner keep an unused allocation alive.
// CHECK-LABEL: define {{.*}} @_Z6elidedP5Stack
// CHECK-NOT: call
// CHECK: ret void
void elided(Stack* stack) {
  Stack* made = stack->peer = new Stack;
  stack->peer = nullptr;
  delete made;
}
