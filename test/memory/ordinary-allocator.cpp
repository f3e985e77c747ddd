// What the program's allocator maps stays ordinary, although a node is current when it does so.
#include <numa.h>

#include <cstdlib>
#include <memory>

#include "pages.hpp"

namespace {

struct Holder {
  void grow() { bytes = new char[32 << 20]; }
  char* bytes = nullptr;
};

void expect_unbound(char* block, const char* what) {
  expect(!numatype::node_of(block) && policy_at(block).mode == MPOL_DEFAULT, what);
  expect(node_owned_at(block) == numatype::ordinary, what);
}

}  // namespace

int main() {
  const auto holder = std::make_unique<Holder>();
  void* block = std::malloc(100);

  const numatype::scope on{1};
  holder->grow();
  expect_unbound(holder->bytes, "an ordinary object's block");
  expect_unbound(static_cast<char*>(std::realloc(block, 64 << 20)), "an ordinary block that grows");
  expect_ordinary(numa_alloc_onnode(page, numatype::physical_node(0)), "a mapping of libnuma's");
  expect_pages_on(map(page), page, 1, "the program's own mapping");
  return finish();
}
