// The right side of a store belongs to the destination.
// RUN: %run_everywhere
#include <map>
#include <memory>
#include <show.hpp>
#include <span>
#include <string>

struct Node {
  Node* next = nullptr;
  std::string text;
};
struct Cursor {
  Node* NUMATYPE_BORROWED at;
  void extend() { at->next = new Node(); }
};

Node* fresh() { return new Node(); }
Node* global_pointer;
Node global_object;
thread_local Node* thread_pointer;
thread_local Node thread_object;

struct Mixed {
  void touch_globals() {
    global_object.next = fresh();
    thread_object.next = fresh();
  }
  Node own;
};

int main() {
  Node* node = new numa<Node, 1>();
  node->next = fresh();
  show("pointer", node->next);  // CHECK: pointer: node 1
  node->next->next = fresh();
  show("root", node->next->next);  // CHECK: root: node 1

  const std::unique_ptr<Node> smart = numatype::make_on<Node>(2);
  smart->text = std::string(40, 's');
  show("smart pointer", smart->text.data());  // CHECK: smart pointer: node 2

  std::map<int, Node>& map = *new numa<std::map<int, Node>, 3>();
  map[0].next = fresh();
  show("element", map[0].next);  // CHECK: element: node 3
  const auto position = map.begin();
  position->second.next = fresh();
  show("iterator", map[0].next);  // CHECK: iterator: node 3

  const std::span<Node> view(node, 1);
  view[0].next = fresh();
  show("view", node->next);  // CHECK: view: node 1

  global_pointer = thread_pointer = node;
  global_pointer->next = fresh();
  show("global pointer", node->next);  // CHECK: global pointer: node 1
  thread_pointer->next = fresh();
  show("thread's pointer", node->next);  // CHECK: thread's pointer: node 1

  (new numa<Cursor, 2>(node))->extend();
  show("member's pointee", node->next);  // CHECK: member's pointee: node 1

  [=] { node->next = fresh(); }();
  show("capture", node->next);  // CHECK: capture: node 1

  new (&node->next) Node*(fresh());
  show("in place", node->next);  // CHECK: in place: node 1

  (new numa<Mixed, 2>())->touch_globals();
  show("global", global_object.next);  // CHECK: global: ordinary
  show("thread", thread_object.next);  // CHECK: thread: ordinary
}
