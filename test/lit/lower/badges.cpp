// A virtual call skips its guard when the override shows that it finds its own owner.
// REQUIRES: x86-64
// RUN: %ir | FileCheck %s
// RUN: %ir -fcf-protection | FileCheck %s --check-prefix=PROTECTED
// PROTECTED-NOT: prologue

int* prebuilt();

struct Shape {
  virtual void grow();
  virtual void rest();
  virtual int* copy() const;
  int* points;
};

// CHECK: define {{.*}} @_ZN5Shape4growEv{{.*}} prologue [5 x i8] c"\0F\1FDN\01"
void Shape::grow() { points = prebuilt(); }

// CHECK: define {{.*}} @_ZN5Shape4restEv{{.*}} prologue [5 x i8] c"\0F\1FDN\02"
void Shape::rest() {}

// This one allocates for its caller.
// CHECK-LABEL: define {{.*}} @_ZNK5Shape4copyEv
// CHECK-NOT: prologue
// CHECK-SAME: {{ [{]$}}
int* Shape::copy() const { return new int; }

struct Scene {
  Shape* shape;
  void grow();
  void grow(Shape& other);
};

// CHECK-LABEL: define {{.*}} @_ZN5Scene4growEv
// CHECK: icmp eq i32 %{{.*}}, [[#0x4e441f0f]]
// CHECK-NOT: @numatype_abi1_enter
// CHECK: tail call void %
// CHECK-NOT: landingpad
// CHECK: tail call void @numatype.relay(
void Scene::grow() { shape->grow(); }

// `other` may be on the stack, and would then defer to `this`.
// CHECK-LABEL: define {{.*}} @_ZN5Scene4growER5Shape
// CHECK: icmp eq i32 %{{.*}}, [[#0x024e441f]]
void Scene::grow(Shape& other) { other.grow(); }

// Without a badge, both calls go through one function that holds the guard.
// CHECK: tail call void @numatype.relay(
// CHECK-LABEL: define internal void @numatype.relay(
// CHECK: @numatype_abi1_enter2(
