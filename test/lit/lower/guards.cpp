// A call that remains after inlining, and cannot find its owner by itself, gets a guard.
// RUN: %ir | FileCheck %s

int* make();
int* make_quietly() noexcept;
void log(int value);

struct Stack {
  int* top;
  Stack* next;
  void fill();
  void fill_quietly();
  void count();
  [[gnu::noinline]] void push() { top = new int; }
  void push_both();
};

// CHECK-LABEL: define {{.*}} @_ZN5Stack4fillEv
// CHECK: [[TOKEN:%.*]] = {{.*}}call preserve_mostcc i32 @numatype_abi1_enter(ptr {{.*}}%this)
// CHECK-NEXT: invoke {{.*}} @_Z4makev()
// CHECK: @numatype_abi1_leave(i32 [[TOKEN]])
// CHECK: landingpad
// CHECK: @numatype_abi1_leave(i32 [[TOKEN]])
// CHECK-NEXT: resume
void Stack::fill() { top = make(); }

// CHECK-LABEL: define {{.*}} @_ZN5Stack12fill_quietlyEv
// CHECK: @numatype_abi1_enter(
// CHECK-NOT: landingpad
// CHECK: ret void
void Stack::fill_quietly() { top = make_quietly(); }

// This callee has no way to hand memory back.
// CHECK-LABEL: define {{.*}} @_ZN5Stack5countEv
// CHECK-NOT: @numatype_abi1_enter
// CHECK: ret void
void Stack::count() { log(1); }

// These callees allocate only for their own `this`.
// CHECK-LABEL: define {{.*}} @_ZN5Stack9push_bothEv
// CHECK-NOT: @numatype_abi1_enter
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
// CHECK-NOT: @numatype_abi1_enter
// CHECK: ret i1
bool ask(const Policy& policy) { return policy.is_due(); }
