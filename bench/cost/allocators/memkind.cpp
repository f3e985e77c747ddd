// memkind's kind that is bound to the nodes with CPUs.
#include <memkind.h>

#include <cstddef>

#include "cost/allocators/patterns.hpp"
#include "cost/placement.hpp"

namespace {

struct heap {
  heap() { cost::require(memkind_check_available(MEMKIND_REGULAR) == 0, "memkind cannot bind"); }

  static void* take(std::size_t size) { return memkind_malloc(MEMKIND_REGULAR, size); }
  static void give_back(void* block, std::size_t /*size*/) { memkind_free(MEMKIND_REGULAR, block); }
};

}  // namespace

int main(int argc, char** argv) {
  heap subject;
  return cost::run_patterns(subject, argc, argv);
}
