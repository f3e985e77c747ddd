// How heaps grow and shrink. Each tag needs a process of its own.
#include <algorithm>
#include <array>
#include <catch2/catch.hpp>
#include <chrono>
#include <forward_list>
#include <future>
#include <thread>
#include <vector>

#include "blocks.hpp"
#include "kernel.hpp"

using kernel::gibibyte;
using kernel::mebibyte;
using namespace std::chrono_literals;

namespace {

using record = std::array<char, 120>;

std::forward_list<record> structure_on(int k, std::size_t size) {
  const numatype::scope on(k);
  return std::forward_list<record>(size / 128);
}

bool huge_pages_are_on_request() {
  std::string setting;
  std::getline(std::ifstream("/sys/kernel/mm/transparent_hugepage/enabled"), setting);
  return setting.find("[madvise]") != std::string::npos;
}

/// Uses node `k` lightly for up to ten seconds, until the process is down to `goal`.
bool shrinks_to(std::size_t goal, int k) {
  const auto deadline = std::chrono::steady_clock::now() + 10s;
  while (kernel::memory("Rss:") > goal && std::chrono::steady_clock::now() < deadline) {
    for (int i = 0; i < 100; ++i) written_block_on(k, 16 << i % 8);
    std::this_thread::sleep_for(10ms);
  }
  return kernel::memory("Rss:") <= goal;
}

}  // namespace

TEST_CASE("a heap grows past 16 GiB, and past its first extents", "[growth]") {
  std::vector<block> blocks;
  for (std::size_t i = 0; i < 80 * gibibyte / (200 * mebibyte); ++i) {
    char* memory = blocks.emplace_back(block_on(1, 200 * mebibyte)).get();
    REQUIRE(window_of(memory) == 1);
    REQUIRE(window_of(memory + 200 * mebibyte - 1) == 1);
  }
  std::memset(blocks.back().get(), 1, mebibyte);
  CHECK(window_of(written_block_on(1, 24).get()) == 1);
}

TEST_CASE("one object may have 3 GiB", "[growth]") {
  const block memory = block_on(2, 3 * gibibyte);
  REQUIRE(window_of(memory.get()) == 2);
  for (std::size_t offset = gibibyte - 1; offset < 3 * gibibyte; offset += gibibyte) {
    memory.get()[offset] = 1;
    CHECK(window_of(memory.get() + offset) == 2);
    CHECK(kernel::node_of(memory.get() + offset) == numatype::physical_node(2));
  }
}

TEST_CASE("all 32 logical nodes can be in use, and a small object costs little", "[small]") {
  const std::size_t before = kernel::memory("Anonymous:");
  std::vector<block> blocks;
  for (int k = 0; k < 32; ++k) {
    CHECK(window_of(blocks.emplace_back(written_block_on(k, 100)).get()) == k);
    CHECK(kernel::node_of(blocks.back().get()) == numatype::physical_node(k));
  }
  CHECK(kernel::memory("Anonymous:") - before < 32 * mebibyte / 2);
  if (huge_pages_are_on_request()) CHECK(kernel::memory("AnonHugePages:") == 0);
}

TEST_CASE("mappings do not grow with objects, and a large heap gets huge pages", "[large]") {
  const auto first = structure_on(1, mebibyte);
  const std::size_t mappings = kernel::mapping_count();
  const std::size_t huge = kernel::memory("AnonHugePages:");
  const auto second = structure_on(1, std::max(200 * mebibyte, 20 * kernel::huge_page_size));
  CHECK(kernel::mapping_count() <= mappings + 4);
  if (huge_pages_are_on_request()) CHECK(kernel::memory("AnonHugePages:") > huge);
}

TEST_CASE("nine tenths of a freed structure go back to the system", "[return]") {
  constexpr std::size_t size = 500 * mebibyte;
  const std::size_t before = kernel::memory("Rss:");
  const auto is_resident = [&] { return kernel::memory("Rss:") > before + size * 9 / 10; };

  SECTION("freed by the thread that built it") {
    auto structure = structure_on(1, size);
    REQUIRE(is_resident());
    structure.clear();
    CHECK(shrinks_to(before + size / 10, 1));
  }
  SECTION("freed by another thread") {
    auto structure = structure_on(2, size);
    REQUIRE(is_resident());
    std::thread([&] { structure.clear(); }).join();
    CHECK(shrinks_to(before + size / 10, 2));
  }
  SECTION("built by a thread that has exited") {
    auto structure = std::async(std::launch::async, structure_on, 3, size).get();
    REQUIRE(is_resident());
    structure.clear();
    CHECK(shrinks_to(before + size / 10, 3));
  }
}

TEST_CASE("small blocks carry on in another arena when one is full", "[.scarce-addresses]") {
  const auto structure = structure_on(1, 300 * mebibyte);
  CHECK(std::all_of(structure.begin(), structure.end(),
                    [](const record& each) { return window_of(&each) == 1; }));
  CHECK(kernel::memory("Anonymous:") < 330 * mebibyte);
}
