#include <cstdint>
#include <cstring>
#include <memory_resource>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include "../support/expect.hpp"

using numatype::memory_resource;

namespace {

// Made before anything else is placed, and destroyed after main.
std::pmr::vector<int> early(100, 7, memory_resource(3));

void sizes_and_alignments() {
  for (const std::size_t size : {0, 1, 24, 5000, 9 << 20}) {
    for (const std::size_t alignment : {1, 16, 64, 4096, 4 << 20}) {
      void* block = memory_resource(1)->allocate(size, alignment);
      // Even an empty block has a byte. Unwritten, its page would be the kernel's page of zeros.
      std::memset(block, 1, size != 0 ? size : 1);
      expect(reinterpret_cast<std::uintptr_t>(block) % alignment == 0, "aligned");
      expect_on(block, 1, "a block");
      memory_resource(1)->deallocate(block, size, alignment);
    }
  }
}

struct Cache {
  void fill() { rows.resize(100); }
  std::pmr::vector<int> rows;
};

void no_owner_has_a_say() {
  const auto placed = numatype::make_on<Cache>(1, std::pmr::vector<int>(memory_resource(2)));
  placed->fill();
  expect_on(placed->rows.data(), 2, "in an object on another node");

  const numatype::scope on{1};
  const std::pmr::vector<int> plain(100, memory_resource(numatype::ordinary));
  expect_ordinary(plain.data(), "the ordinary resource, under a scope");
  const std::pmr::vector<int> spread(100, memory_resource(numatype::interleaved));
  expect(numatype::node_of(spread.data()) == numatype::interleaved, "the interleaved resource");
}

void containers() {
  std::pmr::vector<std::string> names(memory_resource(2));
  names.emplace_back().assign(100, 'x');
  expect_on(names[0].data(), 2, "what an element owns");

  std::pmr::vector<std::string> far(memory_resource(3));
  far = std::move(names);
  expect_on(far.data(), 3, "moved into a container of another resource");

  std::pmr::unsynchronized_pool_resource pool(memory_resource(1));
  const std::pmr::string pooled(100, 'x', &pool);
  expect_on(pooled.data(), 1, "as a pool's upstream");
}

void identity() {
  std::pmr::memory_resource* seen = nullptr;
  std::thread([&] { seen = memory_resource(1); }).join();
  expect(seen == memory_resource(1), "one resource for each node");
  expect(*memory_resource(1) != *memory_resource(2), "two nodes' resources differ");
}

template <class Error>
std::string message_of(auto action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "";
}

void errors() {
  expect(message_of<std::out_of_range>([] {
           memory_resource(32);
         }).starts_with("numatype: memory_resource: 32 is not"),
         "a node that does not exist");
  const auto ask_too_much = [] { (void)memory_resource(1)->allocate(std::size_t{1} << 60); };
  expect(!message_of<std::bad_alloc>(ask_too_much).empty(), "too many bytes");
}

}  // namespace

int main() {
  expect_on(early.data(), 3, "a static container");
  sizes_and_alignments();
  no_owner_has_a_say();
  containers();
  identity();
  errors();
  return finish();
}
