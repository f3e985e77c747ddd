// Each operand is evaluated once, in the same order, and results are still built in place.
// RUN: %run
// RUN: %cxx -DNUMATYPE_SHALLOW %s %libs -o %t && %t | FileCheck %s
// RUN: %numatype_cxx -fsanitize=undefined -fno-sanitize-recover=all %s %libs -o %t && %t | FileCheck %s
#include <cstdio>
#include <memory>
#include <numatype/numa.hpp>

struct Pinned {
  Pinned* self = this;
  std::unique_ptr<int> cell = std::make_unique<int>();
  Pinned() { std::puts("construct"); }
  Pinned(Pinned&&) = delete;
  ~Pinned() { std::puts("destroy"); }
};

struct Node {
  Node* next = nullptr;
  unsigned flag : 1 = 0;
  void take(Pinned given) { std::printf("in place: %d\n", given.self == &given); }
};

Node* say(const char* text, Node* node) { return std::puts(text), node; }
Node* initialise(Node*& pointer) { return pointer = new Node(); }

struct Counted {
  Counted() { std::puts("thread's variable"); }
  Node* node = nullptr;
};
thread_local Counted lazy;

Node* leave_early(Node* node, bool leave) {
  node->next = __extension__({
    if (leave) return nullptr;
    new Node();
  });
  return node->next;
}

int count_down(Node* node, int left) {
  if (left == 0) return 0;
  if (!node->next) node->next = new Node();
  [[clang::musttail]] return count_down(node, left - 1);
}

int main() {
  Node* node = new numa<Node, 1>();
  say("left", node)->next = say("right", new Node());
  // CHECK: right
  // CHECK-NEXT: left

  say("receiver", node)->take(Pinned());
  // CHECK-NEXT: receiver
  // CHECK-NEXT: construct
  // CHECK-NEXT: in place: 1
  // CHECK-NEXT: destroy

  Node* empty = nullptr;
  empty->next = initialise(empty);
  node->next = nullptr;
  node->next->next->next = (initialise(initialise(node->next)->next), new Node());

  lazy.node = say("value", new Node());
  // CHECK-NEXT: value
  // CHECK-NEXT: thread's variable

  static const Pinned& extended = Pinned();  // CHECK-NEXT: construct
  std::printf("%d\n", extended.self == &extended);  // CHECK-NEXT: 1
  node->flag = new Node() != nullptr;
  std::printf("%d %d\n", !leave_early(node, true), !leave_early(node, false));  // CHECK-NEXT: 1 0
  std::printf("%d\n", count_down(node, 10'000'000));                            // CHECK-NEXT: 0
}
