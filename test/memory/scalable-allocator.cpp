// tbbmalloc's own interface places what it gives to a placed owner.
#include <tbb/scalable_allocator.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <vector>

#include "pages.hpp"

namespace {

struct Column {
  void grow() { values.resize(2 * values.size() + 100); }
  std::vector<int, tbb::scalable_allocator<int>> values;
};

void containers() {
  const auto plain = std::make_unique<Column>();
  plain->grow();
  const auto placed = numatype::make_on<Column>(1);
  for (int i = 0; i < 12; ++i) {
    placed->grow();
    plain->grow();
    expect_on(placed->values.data(), 1, "a placed container");
    expect_ordinary(plain->values.data(), "an ordinary container");
    expect(scalable_msize(plain->values.data()) != 0, "it stays on tbbmalloc");
  }
}

void functions() {
  void* plain = scalable_malloc(100);
  const numatype::scope on{2};
  void* by_memalign = nullptr;
  expect(scalable_posix_memalign(&by_memalign, 256, 100) == 0, "scalable_posix_memalign");
  for (void* block : {by_memalign, scalable_aligned_malloc(100, 256),
                      scalable_aligned_realloc(nullptr, 100, 256)}) {
    expect_on(block, 2, "an aligned block");
    block = scalable_aligned_realloc(block, 5000, 256);
    expect_on(block, 2, "an aligned block that has grown");
    expect(reinterpret_cast<std::uintptr_t>(block) % 256 == 0, "aligned");
    scalable_aligned_free(block);
  }

  auto* zeroed = static_cast<char*>(scalable_calloc(10, 10));
  expect(std::count(zeroed, zeroed + 100, 0) == 100, "zeroed");
  for (void* block : {scalable_malloc(100), scalable_realloc(nullptr, 100), (void*)zeroed}) {
    expect_on(block, 2, "a block");
    expect(scalable_msize(block) >= 100, "its size");
    scalable_free(block);
  }

  // tbbmalloc has to map more for this, while a node is current.
  plain = scalable_realloc(plain, 64 << 20);
  expect(!numatype::node_of(plain) && policy_at(plain).mode == MPOL_DEFAULT, "an ordinary block");
  scalable_free(plain);
}

void errors() {
  const numatype::scope on{1};
  void* block = nullptr;
  expect(scalable_aligned_malloc(8, 3) == nullptr && errno == EINVAL, "an odd alignment");
  expect(scalable_aligned_malloc(0, 8) == nullptr && errno == EINVAL, "no bytes");
  expect(scalable_posix_memalign(&block, 2, 8) == EINVAL, "too small an alignment");
  expect(scalable_malloc(std::size_t{1} << 60) == nullptr && errno == ENOMEM, "too many bytes");
  expect(scalable_calloc(SIZE_MAX, 2) == nullptr && errno == ENOMEM, "an overflow");
}

}  // namespace

int main() {
  containers();
  functions();
  errors();
  return finish();
}
