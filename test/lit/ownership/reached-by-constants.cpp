// A function that only a constant points to is rewritten too.
// RUN: %run
#include <show.hpp>

struct Box {
  int* cell = new int();
};
using Maker = Box* (*)();

template <int K>
constexpr Maker maker = []() -> Box* { return new numa<Box, K>(); };

template <int K>
consteval Maker choose() {
  return []() -> Box* { return new numa<Box, K>(); };
}

template <int K>
Box* through_local() {
  static constexpr Maker local[] = {[]() -> Box* { return new numa<Box, K>(); }};
  return local[0]();
}

Maker volatile global = maker<1>;

int main() {
  show("variable template", global()->cell);  // CHECK: variable template: node 1
  show("consteval", choose<2>()()->cell);     // CHECK: consteval: node 2
  show("local", through_local<3>()->cell);    // CHECK: local: node 3
}
