#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>

#include "pages.hpp"

using numatype::placed_range;

namespace {

void while_it_lives() {
  char* memory = map(4 * page);
  std::memset(memory, 7, 4 * page);
  {
    const placed_range range{memory + page, 2 * page, 2};
    expect(memory[page] == 7, "the contents stay");
    expect_pages_on(memory + page, 2 * page, 2, "pages that were in use");
    expect_pages_ordinary(memory, page, "before the range");
    expect_pages_ordinary(memory + 3 * page, page, "after the range");
    expect(numatype::stats().resident_bytes(2) >= 2 * page, "stats counts it");
  }
  expect_pages_ordinary(memory, 4 * page, "once it has ended");

  const placed_range straddling{memory + page - 1, 2, 1};
  expect_pages_on(memory, 2 * page, 1, "every page that the bytes touch");
}

void any_kind_of_memory() {
  alignas(65536) static char buffer[65536];
  const placed_range in_static{buffer, sizeof buffer, 1};
  expect_pages_on(buffer, sizeof buffer, 1, "a static");

  const int file = memfd_create("file", 0);
  expect(ftruncate(file, page) == 0, "a file is made");
  auto* shared = static_cast<char*>(mmap(nullptr, page, read_write, MAP_SHARED, file, 0));
  const placed_range in_file{shared, page, 3};
  expect_pages_on(shared, page, 3, "a file in memory");
}

void the_youngest_decides() {
  char* memory = map_on(1, 3 * page);
  std::optional<placed_range> outer(std::in_place, memory, 3 * page, 2);
  std::optional<placed_range> inner(std::in_place, memory + page, page, 3);
  expect_pages_on(memory, page, 2, "the outer range");
  expect_pages_on(memory + page, page, 3, "the inner range");
  outer.reset();
  expect_pages_on(memory, page, 1, "the owner's node comes back");
  expect_pages_on(memory + page, page, 3, "the inner outlives the outer");
  inner.emplace(memory + page, page, numatype::ordinary);
  expect_pages_ordinary(memory + page, page, "a range that is ordinary");
  inner.reset();
  expect_pages_on(memory, 3 * page, 1, "after all ranges");
}

void the_programs_policy_comes_back() {
  char* memory = map(2 * page);
  const unsigned long nodes = 1UL << numatype::physical_node(0);
  mbind(memory, page, MPOL_INTERLEAVE, &nodes, 64, 0);
  const policy own = policy_at(memory);
  {
    const placed_range range{memory, 2 * page, 1};
    expect_pages_on(memory, 2 * page, 1, "over the program's policy");
  }
  expect(own.mode == MPOL_INTERLEAVE && policy_at(memory) == own, "the program's policy");
  expect_pages_ordinary(memory + page, page, "beside the program's policy");
}

void moving_the_object() {
  char* first = map(page);
  char* second = map(page);
  auto source = std::make_unique<placed_range>(first, page, 1);
  placed_range target = std::move(*source);
  source.reset();
  expect_pages_on(first, page, 1, "moved from one object to another");
  target = placed_range{second, page, 2};
  expect_pages_ordinary(first, page, "assigned over");
  expect_pages_on(second, page, 2, "assigned");
}

void changing_the_mapping() {
  char* memory = map(4 * page);
  char* moved = map(8 * page);
  {
    const placed_range range{memory, 2 * page, 1};
    expect(mremap(memory, 4 * page, 8 * page, MREMAP_MAYMOVE | MREMAP_FIXED, moved) == moved,
           "mremap takes a mapping that a range covers half of");
    expect_pages_on(moved, 2 * page, 1, "it follows mremap");
    munmap(moved, page);
    map_on(2, page, anonymous | MAP_FIXED, moved);
  }
  expect_pages_on(moved, page, 2, "its end spares a later mapping");
  expect_pages_ordinary(moved + page, 7 * page, "its end follows mremap");
}

void expect_refusal(const void* address, std::size_t size, int k, const char* reason) {
  std::string message;
  try {
    const placed_range range{address, size, k};
  } catch (const std::out_of_range& error) {
    message = error.what();
  }
  expect(message.starts_with("numatype: placed_range: ") && message.find(reason) != message.npos,
         reason);
}

void bad_input() {
  char* memory = map(3 * page);
  munmap(memory + page, page);
  const auto block = numatype::make_on<long>(1);
  expect_refusal(memory, page, 32, "32 is not");
  expect_refusal(memory, 3 * page, 1, "are not all mapped");
  expect_refusal(nullptr, 1, 1, "are not all mapped");
  expect_refusal(memory, SIZE_MAX, 1, "go beyond the address space");
  expect_refusal(block.get(), sizeof *block, 2, "memory that numatype allocated");
  const placed_range empty{memory, 0, 1};
  expect_pages_ordinary(memory, page, "after refusals, and an empty range");
}

}  // namespace

int main() {
  while_it_lives();
  any_kind_of_memory();
  the_youngest_decides();
  the_programs_policy_comes_back();
  moving_the_object();
  changing_the_mapping();
  bad_input();
  return finish();
}
