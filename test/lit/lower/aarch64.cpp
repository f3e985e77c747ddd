// On AArch64 too, a virtual call skips its guard for a badge.
// DEFINE: %{assembly} = %numatype_cxx --target=aarch64-linux-gnu -O2 -S -o - %s
// RUN: %{assembly} | FileCheck %s
// RUN: %{assembly} -mbranch-protection=standard | FileCheck %s --check-prefixes=CHECK,BTI
// RUN: %{assembly} -Xclang -target-feature -Xclang +execute-only | FileCheck %s --check-prefix=NONE
// NONE-NOT: {{1317281551|ldur}}

int* prebuilt();

struct Shape {
  virtual void grow();
  int* points;
};

// CHECK: .word 1317281551
// CHECK-NEXT: .word
// CHECK-NEXT: _ZN5Shape4growEv:
// BTI: {{hint #25|paciasp}}
void Shape::grow() { points = prebuilt(); }

struct Scene {
  Shape* shape;
  void grow();
};

// With the badge, it jumps to the callee and has saved no register.
// CHECK-LABEL: _ZN5Scene4growEv:
// CHECK-NOT: {{stp|bl }}
// CHECK: ldur w{{[0-9]+}}, [x{{[0-9]+}}, #-8]
// CHECK-NOT: {{stp|bl }}
// CHECK: br x
void Scene::grow() { shape->grow(); }
