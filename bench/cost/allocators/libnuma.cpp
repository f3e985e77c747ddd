// numa_alloc_onnode, which maps and binds pages for each block.
#include <numa.h>

#include <cstddef>

#include "cost/allocators/patterns.hpp"
#include "cost/allocators/peer_node.hpp"

namespace {

struct heap {
  [[nodiscard]] void* take(std::size_t size) const { return numa_alloc_onnode(size, node); }
  static void give_back(void* block, std::size_t size) { numa_free(block, size); }

  int node = cost::peer_node();
};

}  // namespace

int main(int argc, char** argv) {
  heap subject;
  return cost::run_patterns(subject, argc, argv);
}
