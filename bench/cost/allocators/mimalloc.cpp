// Bare mimalloc, which binds nothing: the floor for numatype.
#include <mimalloc.h>

#include <cstddef>

#include "cost/allocators/patterns.hpp"

namespace {

struct heap {
  static void* take(std::size_t size) { return mi_malloc(size); }
  static void give_back(void* block, std::size_t /*size*/) { mi_free(block); }
};

}  // namespace

int main(int argc, char** argv) {
  heap subject;
  return cost::run_patterns(subject, argc, argv);
}
