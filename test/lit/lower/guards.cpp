// A call that remains after inlining, and cannot find its owner by itself, gets a guard.
// REQUIRES: x86-64
// RUN: %ir | FileCheck %s

int* make();
int* make_quietly() noexcept;
int* make_of(int count, ...);
void log(int value);

struct Stack {
  int* top;
  Stack* next;
  void fill();
  void fill_quietly();
  void fill_vararg();
  void count();
  [[gnu::noinline]] void push() { top = new int; }
  void push_both();
};

// CHECK-LABEL: define {{.*}} @_ZN5Stack4fillEv
// CHECK-NOT: landingpad
// CHECK: call {{.*}} @_Z4makev.gate(ptr {{.*}}%this)
// CHECK-NOT: landingpad
// CHECK: ret void
void Stack::fill() { top = make(); }

// CHECK-LABEL: define {{.*}} @_ZN5Stack12fill_quietlyEv
// CHECK: @_Z12make_quietlyv.gate(
void Stack::fill_quietly() { top = make_quietly(); }

// No other function could make this call, so it has its guard beside it.
// CHECK-LABEL: define {{.*}} @_ZN5Stack11fill_varargEv
// CHECK-DAG: [[TOKEN:%.*]] = {{.*}}call preserve_mostcc i32 @numatype_abi1_enter(ptr {{.*}}%this)
// CHECK-DAG: invoke {{.*}} @_Z7make_ofiz(
// CHECK-DAG: @numatype_abi1_leave(i32 [[TOKEN]])
// CHECK: landingpad
// CHECK: @numatype_abi1_leave(i32 [[TOKEN]])
// CHECK-NEXT: resume
void Stack::fill_vararg() { top = make_of(1, 2); }

// This callee has no way to hand memory back.
// CHECK-LABEL: define {{.*}} @_ZN5Stack5countEv
// CHECK-NOT: {{numatype_abi1_enter|\.gate}}
// CHECK: ret void
void Stack::count() { log(1); }

// These callees allocate only for their own `this`.
// CHECK-LABEL: define {{.*}} @_ZN5Stack9push_bothEv
// CHECK-NOT: {{numatype_abi1_enter|\.gate}}
// CHECK-COUNT-2: call void @_ZN5Stack4pushEv.numatype(
// CHECK-NEXT: ret void
void Stack::push_both() {
  push();
  next->push();
}

struct Policy {
  mutable unsigned long threshold;
  bool is_due() const;
};

// A mutable number cannot keep memory.
// CHECK-LABEL: define {{.*}} @_Z3askRK6Policy
// CHECK-NOT: {{numatype_abi1_enter|\.gate}}
// CHECK: ret i1
bool ask(const Policy& policy) { return policy.is_due(); }

// Only a call that may throw needs the relay that has a landing pad.
// CHECK-LABEL: define internal {{.*}} @_Z4makev.gate(
// CHECK: @numatype.relay(
// CHECK-LABEL: define internal {{.*}} @_Z12make_quietlyv.gate(
// CHECK: @numatype.relay.nothrow(
