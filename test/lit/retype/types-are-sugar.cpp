// To the language, a rewritten type is the type that was written.
// RUN: %run
#include <cstdio>
#include <numatype/numa.hpp>
#include <type_traits>

using Loose [[gnu::aligned(1)]] = long;

struct Node {
  Node* next;
  Loose* value;
};

const char* overload(Node* /*node*/) { return "plain"; }
const char* overload(numa<Node, 1>* /*node*/) { return "placed"; }

int main() {
  numa<Node, 1> list{};
  static_assert(std::is_same_v<decltype(list.next), Node*>);
  std::puts(overload(list.next));  // CHECK: plain

  alignas(long) char bytes[sizeof(long) + 1] = {};
  list.value = reinterpret_cast<Loose*>(bytes + 1);
  *list.value = 7;
  std::printf("%ld\n", *list.value);  // CHECK: 7
}
