// glibc's malloc, which binds nothing.
#include <cstddef>
#include <cstdlib>

#include "cost/allocators/patterns.hpp"

namespace {

struct heap {
  static void* take(std::size_t size) { return std::malloc(size); }
  static void give_back(void* block, std::size_t /*size*/) { std::free(block); }
};

}  // namespace

int main(int argc, char** argv) {
  heap subject;
  return cost::run_patterns(subject, argc, argv);
}
