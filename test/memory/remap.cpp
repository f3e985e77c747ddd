// The program's mappings go where their logical node goes. This needs four physical nodes.
#include <atomic>
#include <memory_resource>
#include <thread>
#include <vector>

#include "../runtime/kernel.hpp"
#include "pages.hpp"

namespace {

constexpr std::size_t size = 4 << 20;

char* filled(char* memory) { return static_cast<char*>(std::memset(memory, 7, size)); }

void expect_physical(const void* memory, int physical, const char* what) {
  expect(kernel::nodes_of(memory, size) == kernel::ids{physical}, what);
}

void everything_follows() {
  char* owned = filled(map_on(1, size));
  char* untouched = map_on(1, size);
  char* declared = filled(map(size));
  char* ended = filled(map(size));
  char* other = filled(map_on(2, size));
  const numatype::placed_range range{declared, size, 1};
  {
    const numatype::placed_range brief{ended, size, 1};
  }
  const std::pmr::vector<char> block(size, 7, numatype::memory_resource(1));
  for (const char* each : {owned, declared, ended}) expect_physical(each, 1, "before remap");

  const numatype::remap_result result = numatype::remap(1, 3);
  expect(result.moved_bytes >= 3 * size && result.failed_bytes == 0, "remap counts mappings");
  expect_physical(owned, 3, "an owner's mapping");
  expect_physical(declared, 3, "a placed_range");
  expect_physical(block.data(), 3, "a block of memory_resource");
  expect_physical(filled(untouched), 3, "pages that are first touched after remap");
  expect_physical(filled(map_on(1, size)), 3, "a mapping that is made after remap");
  expect_physical(ended, 1, "a range that has ended stays");
  expect_physical(other, 2, "another node's mapping stays");
  expect(owned[size - 1] == 7 && declared[0] == 7, "the contents stay");
  expect(numatype::stats().resident_bytes(1, 3) >= 5 * size, "stats counts mappings");
}

void pages_in_use_are_spread() {
  char* memory = map(size);
  madvise(memory, size, MADV_NOHUGEPAGE);
  const numatype::placed_range range{filled(memory), size, numatype::interleaved};
  expect(kernel::nodes_of(memory, size) == kernel::ids{0, 1, 2, 3}, "an interleaved range");
}

void while_mappings_change() {
  std::atomic<bool> is_done = false;
  char* slab = filled(map_on(2, size));
  std::thread mover([&] {
    while (!is_done) {
      char* target = map(size);
      slab = static_cast<char*>(mremap(slab, size, size, MREMAP_MAYMOVE | MREMAP_FIXED, target));
      char* plain = map(page);
      expect(policy_at(plain).mode == MPOL_DEFAULT, "remap binds no ordinary mapping");
      munmap(plain, page);
      usleep(20'000);
    }
  });
  for (const int physical : {0, 1, 3, 0}) numatype::remap(2, physical);
  is_done = true;
  mover.join();
  expect_physical(slab, 0, "a mapping that moved during remap");
}

}  // namespace

int main() {
  expect(numatype::node_count() == 4, "the machine has four nodes");
  everything_follows();
  pages_in_use_are_spread();
  while_mappings_change();
  return finish();
}
