// A rewritten type is sugar: code generation makes of it just what it makes of the written type.
// The probes allocate nothing, so they get no guard, and retyping is all that the plugin does.

// RUN: %numatype_cxx -fsyntax-only -Xclang -ast-dump -Xclang -ast-dump-filter=probe_ %s \
// RUN:   | FileCheck --check-prefix=AST %s

// With the passes off, the IR has every access with its alignment and its TBAA tag. llvm-extract
// leaves out what the plugin adds to a unit.
// DEFINE: %{probes} = -O2 -Xclang -disable-llvm-passes -emit-llvm -c -o - %s \
// DEFINE:   | llvm-extract --rfunc=probe_ -S
// RUN: %cxx %{probes} -o %t.written.ll
// RUN: %numatype_cxx %{probes} -o %t.retyped.ll
// RUN: diff -u %t.written.ll %t.retyped.ll
// RUN: FileCheck %s < %t.retyped.ll
#include <numatype/numa.hpp>
#include <typeinfo>

using Loose [[gnu::aligned(1)]] = long;
using Wide [[gnu::aligned(64)]] = int;
using Word [[gnu::may_alias]] = int;
using Bits = Word;

struct Point {
  int x, y;
};
using LoosePoint [[gnu::aligned(1)]] = Point;

struct Shape {
  virtual ~Shape();
};
struct Circle : Shape {};

struct Node {
  Node* next;
  int* count;
  volatile int* flag;
  Point corners[2];
  Loose* loose;
  Wide* wide;
  Bits* bits;
  LoosePoint* point;
  Shape* shape;
};
using Placed = numa<Node, 1>;

extern "C" {

// AST-LABEL: Dumping probe_tbaa
// AST: MemberExpr {{.*}} 'numa<int,1> *' lvalue ->count
// AST: MemberExpr {{.*}} 'numa<Point,1>[2]' lvalue ->corners
// CHECK-LABEL: @probe_tbaa(
// CHECK: store i32 1, {{.*}} align 4, !tbaa ![[INT:[0-9]+]]
// CHECK: store i32 2, {{.*}} align 4, !tbaa ![[POINT_Y:[0-9]+]]
// CHECK: store volatile i32 3
void probe_tbaa(Placed& node) {
  *node.next->count = 1;
  node.next->corners[1].y = 2;
  *node.flag = 3;
}

// AST-LABEL: Dumping probe_typedefs
// AST: MemberExpr {{.*}} 'numa<Node,1> *' lvalue .next
// CHECK-LABEL: @probe_typedefs(
// CHECK: store i64 1, {{.*}} align 1,
// CHECK: store i32 2, {{.*}} align 64,
// CHECK: store i32 3, {{.*}} align 4, !tbaa ![[ANYTHING:[0-9]+]]
// CHECK: store i32 4, {{.*}} align 1,
void probe_typedefs(Placed& node) {
  *node.next->loose = 1;
  *node.wide = 2;
  *node.bits = 3;
  node.point->y = 4;
}

// AST-LABEL: Dumping probe_dynamic_type
// AST: CXXDynamicCastExpr
// AST-NEXT: ImplicitCastExpr {{.*}} 'numa<Shape,1> *' <LValueToRValue>
// CHECK-LABEL: @probe_dynamic_type(
// CHECK: @__dynamic_cast(ptr {{.*}}, ptr @_ZTI5Shape, ptr @_ZTI6Circle,
// CHECK: @__cxa_bad_typeid()
// CHECK: store ptr @_ZTIP4Node,
void probe_dynamic_type(Placed& node, Circle*& circle, const std::type_info** types) {
  circle = dynamic_cast<Circle*>(node.shape);
  types[0] = &typeid(*node.shape);
  types[1] = &typeid(node.next);
}

// AST-LABEL: Dumping probe_throw
// AST: CXXThrowExpr
// AST-NEXT: ImplicitCastExpr {{.*}} 'numa<Node,1> *' <LValueToRValue>
// CHECK-LABEL: @probe_throw(
// CHECK: @__cxa_throw(ptr {{.*}}, ptr @_ZTIP4Node,
void probe_throw(Placed& node) { throw node.next; }
}

// CHECK-DAG: ![[CHAR_TYPE:[0-9]+]] = !{!"omnipotent char"
// CHECK-DAG: ![[INT_TYPE:[0-9]+]] = !{!"int"
// CHECK-DAG: ![[INT]] = !{![[INT_TYPE]], ![[INT_TYPE]], i64 0}
// CHECK-DAG: ![[ANYTHING]] = !{![[CHAR_TYPE]], ![[CHAR_TYPE]], i64 0}
// CHECK-DAG: ![[POINT_TYPE:[0-9]+]] = !{!"_ZTS5Point"
// CHECK-DAG: ![[POINT_Y]] = !{![[POINT_TYPE]], ![[INT_TYPE]], i64 4}
