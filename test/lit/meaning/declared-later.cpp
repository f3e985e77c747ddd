// A root is named only where it has been declared.
// RUN: %numatype_cxx -std=c++26 -O0 %s %libs -o %t && %t | FileCheck %s
// RUN: llvm-nm -C %t | not grep '::caught'
#include <show.hpp>
#include <string>
#include <tuple>

struct Node {
  std::string text;
};
struct Row {
  Node* node;
};

template <class T>
void through_a_pack(T& row) {
  std::string early(40, 'e');
  auto& [... slots] = row;
  ((slots->text = std::move(early)), ...);
  std::string late(80, 'l');
  ((slots->text = std::move(late)), ...);
}

void through_a_handler(Node* node) {
  std::string early(40, 'e');
  try {
    throw node;
  } catch (Node* caught) {
    caught->text = std::move(early);
    std::string late(80, 'l');
    caught->text = std::move(late);
  }
}

int main() {
  Node* node = new numa<Node, 1>();
  Row row{new numa<Node, 2>()};
  through_a_pack(row);
  show("aggregate", row.node->text.data());  // CHECK: aggregate: node 2
  std::tuple<Node*> tuple{new numa<Node, 3>()};
  through_a_pack(tuple);
  show("tuple", std::get<0>(tuple)->text.data());  // CHECK: tuple: node 3
  through_a_handler(node);
  show("handler", node->text.data());  // CHECK: handler: node 1
}
