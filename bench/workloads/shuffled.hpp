#pragma once

#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

#include "random.hpp"

namespace bench {

/// The numbers below `count` in a random order, which is the same with every standard library.
inline std::vector<std::uint64_t> shuffled(std::uint64_t count, random_stream random) {
  std::vector<std::uint64_t> order(count);
  std::iota(order.begin(), order.end(), std::uint64_t{0});
  for (; count > 1; --count) std::swap(order[count - 1], order[random.below(count)]);
  return order;
}

}  // namespace bench
