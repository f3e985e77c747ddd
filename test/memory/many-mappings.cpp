// Mappings that the kernel would have joined must not use up vm.max_map_count, which is the
// argument.
#include <cstdlib>
#include <thread>

#include "pages.hpp"

namespace {

void alternate_nodes(std::size_t count) {
  char* const area = map(count * page);
  std::size_t mapped = 0;
  for (; mapped < count; ++mapped) {
    char* const address = area + mapped * page;
    if (map_on(mapped % 2 == 0 ? 1 : numatype::ordinary, page, anonymous | MAP_FIXED, address) !=
        address)
      break;
  }
  expect(mapped == count, "every mmap succeeds");
  std::thread([&] { expect_pages_on(area, page, 1, "an early mapping"); }).join();
  expect_pages_ordinary(area + (count - 2) * page, 2 * page, "late mappings");
  munmap(area, count * page);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc > 1) alternate_nodes(std::strtoull(argv[1], nullptr, 10) + 1000);
  expect_pages_on(map_on(1, page), page, 1, "while there is room");
  return finish();
}
