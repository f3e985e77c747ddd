// Plain new and delete, in a placed object that is reached through a plain pointer.
#include <cstddef>
#include <memory>
#include <new>
#include <numatype.hpp>

#include "cost/allocators/patterns.hpp"
#include "cost/placement.hpp"

namespace {

struct heap {
  // A plain result would be the caller's. What a method puts into an argument is its own.
  void fill(void*& block, std::size_t size) { block = ::operator new(size); }
  void* take(std::size_t size) {
    void* block = nullptr;
    fill(block, size);
    return block;
  }
  static void give_back(void* block, std::size_t size) { ::operator delete(block, size); }

  int state = 0;  // an empty class owns nothing
};

}  // namespace

int main(int argc, char** argv) {
  const auto placed = std::make_unique<numa<heap, 0>>();
  heap& subject = *placed;
  void* block = cost::take_and_touch(subject, cost::usual_size);
  cost::require_placed(block, 0);
  heap::give_back(block, cost::usual_size);
  return cost::run_patterns(subject, argc, argv);
}
