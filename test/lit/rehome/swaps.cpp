// After a swap, each side is on its own object's node.
// RUN: %run_everywhere
#include <algorithm>

#include "Inputs/elsewhere.hpp"

template <class T, class Swap>
void swap_by(const char* label, Swap swap) {
  T &a = placed<T>(1, 100, 'a'), &b = placed<T>(2, 200, 'b');
  swap(a, b);
  std::printf("%s: %d %d, %d\n", label, numatype::node_of(a.data()).value_or(-1),
              numatype::node_of(b.data()).value_or(-1), a == T(200, 'b') && b == T(100, 'a'));
}

template <class T>
void swap_every_way() {
  swap_by<T>("member", [](T& a, T& b) { a.swap(b); });
  swap_by<T>("qualified", [](T& a, T& b) { std::swap(a, b); });
  swap_by<T>("unqualified", [](T& a, T& b) { swap(a, b); });
  swap_by<T>("ranges", [](T& a, T& b) { std::ranges::swap(a, b); });
  swap_by<T>("iterators", [](T& a, T& b) { std::iter_swap(&a, &b); });
}

int main() {
  swap_every_way<std::string>();
  swap_every_way<std::vector<int>>();
  // CHECK-COUNT-10: : 1 2, 1

  std::string& held = placed<std::string>(1, 100, 'a');
  std::string&& other = ordinary_text();
  other.swap(held);
  show("placed side", held.data());     // CHECK: placed side: node 1
  show("ordinary side", other.data());  // CHECK: ordinary side: node 1
}
