// Checks that a variant's memory is where the cost table says it is.
#pragma once

#include <cstdio>
#include <cstdlib>

#ifdef COST_PLACEABLE
#include <numatype.hpp>
#endif

namespace cost {

inline void require(bool condition, const char* complaint) {
  if (condition) return;
  std::fprintf(stderr, "%s\n", complaint);
  std::_Exit(EXIT_FAILURE);
}

#ifdef COST_PLACEABLE
inline void require_placed(const void* block, int node) {
  require(numatype::node_of(block) == node, "a block that should be placed is not in its window");
}

inline void require_ordinary(const void* block) {
  require(!numatype::node_of(block), "a block that should be ordinary is in a window");
}
#endif

}  // namespace cost
