// A virtual call skips its guard when the override shows that it finds its own owner.
// REQUIRES: x86-64
// RUN: %ir | FileCheck %s
// RUN: %ir -fcf-protection | FileCheck %s
// RUN: %ir -fpatchable-function-entry=2,2 | FileCheck %s --check-prefix=NONE
// RUN: %ir -falign-functions=64 | FileCheck %s --check-prefix=NONE
// RUN: %ir -Os | FileCheck %s --check-prefix=NONE
// NONE-NOT: prefix [2 x i32]

int* prebuilt();

struct Shape {
  virtual void grow();
  virtual void rest();
  virtual int* copy() const;
  int* points;
};

// CHECK: define {{.*}} @_ZN5Shape4growEv{{.*}} prefix [2 x i32] [i32 [[#0x4e841f0f]], i32 [[#0x6d756e01]]]
void Shape::grow() { points = prebuilt(); }

// CHECK: define {{.*}} @_ZN5Shape4restEv{{.*}} prefix [2 x i32] [i32 [[#0x4e841f0f]], i32 [[#0x6d756e02]]]
void Shape::rest() {}

// This one allocates for its caller.
// CHECK-LABEL: define {{.*}} @_ZNK5Shape4copyEv
// CHECK-NOT: prefix
// CHECK-SAME: {{ [{]$}}
int* Shape::copy() const { return new int; }

struct Scene {
  Shape* shape;
  void grow();
  void grow(Shape& other);
  void grow(int times);
};

// CHECK-LABEL: define {{.*}} @_ZN5Scene4growEv
// CHECK: tail call void %
// CHECK: icmp eq i32 %{{.*}}, [[#0x4e841f0f]]
// CHECK-NOT: {{numatype_abi1_enter|landingpad}}
// CHECK: tail call void @numatype.relay2(
void Scene::grow() { shape->grow(); }

// `other` may be on the stack, and would then defer to `this`.
// CHECK-LABEL: define {{.*}} @_ZN5Scene4growER5Shape
// CHECK: icmp eq i32 %{{.*}}, [[#0x6d756e02]]
void Scene::grow(Shape& other) { other.grow(); }

// A short loop has a second version, with no test for whether anything is placed.
// CHECK-LABEL: define {{.*}} @_ZN5Scene4growEi
// CHECK: {{^for.body.*placed:}}
// CHECK-NOT: @numatype.link
// CHECK: icmp eq i32 %{{.*}}, %
void Scene::grow(int times) {
  for (int i = 0; i < times; ++i) shape->grow();
}
