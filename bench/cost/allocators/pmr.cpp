// A std::pmr pool over bound pages. It is the synchronized one, as any thread may free a block.
#include <numa.h>

#include <cstddef>
#include <memory_resource>

#include "cost/allocators/patterns.hpp"
#include "cost/allocators/peer_node.hpp"

namespace {

class bound_pages : public std::pmr::memory_resource {
  void* do_allocate(std::size_t size, std::size_t /*alignment*/) override {
    return numa_alloc_onnode(size, node_);
  }
  void do_deallocate(void* block, std::size_t size, std::size_t /*alignment*/) override {
    numa_free(block, size);
  }
  [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override {
    return this == &other;
  }

  int node_ = cost::peer_node();
};

struct heap {
  void* take(std::size_t size) { return pool.allocate(size); }
  void give_back(void* block, std::size_t size) { pool.deallocate(block, size); }

  bound_pages pages;
  std::pmr::synchronized_pool_resource pool{&pages};
};

}  // namespace

int main(int argc, char** argv) {
  heap subject;
  return cost::run_patterns(subject, argc, argv);
}
