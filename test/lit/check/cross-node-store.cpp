// RUN: %verify
#include <atomic>
#include <memory>
#include <numatype/numa.hpp>
#include <optional>
#include <vector>

struct Node {
  Node* next;
  Node() = default;
  explicit Node(Node* copied);
};
struct List {
  Node* head;
  Node* NUMATYPE_BORROWED peer;
  std::shared_ptr<Node> shared;
  std::vector<Node*> all;
  std::vector<Node*> NUMATYPE_BORROWED seen;
  std::optional<std::vector<int>> copied;
  numa<Node, 1>* far;
};

void link(numa<List, 0>& a, numa<List, 0>& b, numa<List, 1>& far, List& plain, bool choice) {
  a.head = b.head;
  a.head = plain.head;
  plain.head = far.head;
  a.head = far.head;  // expected-warning {{on node 1 into a member on node 0}}
  a.head->next->next = far.head->next;  // expected-warning {{[numatype-cross-node-store]}}
  a.head = choice ? b.head : far.head;  // expected-warning {{mark the member NUMATYPE_BORROWED}}
  a.head = new numa<Node, 3>();         // expected-warning {{on node 3 into}}
  a.shared = far.shared;                // expected-warning {{on node 1 into}}
  a.all.push_back(far.head);            // expected-warning {{on node 1 into}}

  a.head = new Node(far.head);
  a.far = new numa<Node, 1>();
  a.copied = far.copied;
  a.peer = far.head;
  a.head = far.peer;
  a.seen.push_back(far.head);
}

void through_auto(numa<List, 0>& a, numa<List, 1>& far) {
  auto* fixed = far.head;
  a.head = fixed;  // expected-warning {{on node 1 into}}
  auto* changed = far.head;
  changed = a.head;
  a.head = changed;
}

void pointers_own_nothing(numa<Node*, 0>& slot, numa<std::atomic<Node*>, 0>& cell, numa<List, 1>& far) {
  slot = far.head;
  cell.store(far.head);
  far.head = slot;
  far.head = cell.load();
}

template <class T>
struct Box {
  T* item;
  T* NUMATYPE_BORROWED other;
};

template <class T>
void once_for_all_instantiations(numa<Box<T>, 0>& a, numa<Box<T>, 1>& far) {
  a.item = far.item;  // expected-warning {{on node 1 into}}
  a.other = far.item;
}
template void once_for_all_instantiations(numa<Box<int>, 0>&, numa<Box<int>, 1>&);
template void once_for_all_instantiations(numa<Box<long>, 0>&, numa<Box<long>, 1>&);
