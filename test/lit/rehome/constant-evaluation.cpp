// A move in a constant expression is left alone, and the same function rehomes at run time.
// RUN: %run_everywhere
#include "Inputs/elsewhere.hpp"

constexpr bool keeps_buffer(std::vector<int>& to, std::vector<int>&& from) {
  const int* const before = from.data();
  const bool was_empty = from.empty();
  to = std::move(from);
  return !was_empty && to.data() == before;
}

static_assert([] {
  std::vector<int> to;
  return keeps_buffer(to, {1, 2, 3});
}());
static_assert(std::is_nothrow_move_constructible_v<std::string>);

int main() {
  std::printf("kept: %d\n", keeps_buffer(placed<std::vector<int>>(1), ordinary_numbers()));
  // CHECK: kept: 0
}
