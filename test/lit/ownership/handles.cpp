// A store through a smart pointer, an accessor or an atomic belongs to what that leads to.
// RUN: %run_everywhere
#include <atomic>
#include <iterator>
#include <memory>
#include <show.hpp>
#include <string>
#include <variant>
#include <vector>

struct Node {
  Node* raw = nullptr;
  std::shared_ptr<Node> next;
  std::atomic<Node*> top = nullptr;
  std::vector<std::string> names{1};
  std::variant<int, std::string> either = std::string();
};

void through_parameter(const std::shared_ptr<Node>& node) { node->raw = new Node(); }

void push(Node& stack) {
  Node* fresh = new Node();
  while (!stack.top.compare_exchange_weak(fresh->raw, fresh)) {
  }
}

void publish(Node& slot) {
  Node* fresh = new Node();
  __atomic_store_n(&slot.raw, fresh, __ATOMIC_RELEASE);
}

struct Visitor {
  Node* target;
  void visit() {
    Node* fresh = new Node();
    target->raw = fresh;
  }
};

struct Small {
  int* cell = nullptr;
  ~Small() {}
  void fill() { cell = new int(); }
};

int main() {
  const std::shared_ptr<Node> shared = std::make_shared<numa<Node, 1>>();
  shared->next = std::make_shared<Node>();
  show("shared", shared->next.get());  // CHECK: shared: node 1
  through_parameter(shared);
  show("parameter", shared->raw);  // CHECK: parameter: node 1
  const std::weak_ptr<Node> weak = shared;
  weak.lock()->raw = new Node();
  show("weak", shared->raw);  // CHECK: weak: node 1

  Node& node = *shared;
  *std::prev(node.names.end()) = std::string(40, 'p');
  show("prev", node.names[0].data());  // CHECK: prev: node 1
  *std::get_if<1>(&node.either) = std::string(40, 'v');
  show("get_if", std::get<1>(node.either).data());  // CHECK: get_if: node 1

  push(node);
  show("compare and swap", node.top);  // CHECK: compare and swap: node 1
  publish(node);
  show("atomic builtin", node.raw);  // CHECK: atomic builtin: node 1
  Visitor{&node}.visit();
  show("visitor", node.raw);  // CHECK: visitor: node 1

  std::variant<long, numa<Small, 2>> small;
  small.emplace<1>().fill();
  show("small alternative", std::get<1>(small).cell);  // CHECK: small alternative: node 2
}
