// All that the runtime assumes of mimalloc, beyond what it documents. A version that passes is
// sound. Its ctest test adds the cases on alignment, growth and the return of memory.
#include <malloc.h>
#include <pthread.h>

#include <array>
#include <atomic>
#include <catch2/catch.hpp>
#include <future>
#include <random>
#include <span>
#include <thread>
#include <vector>

#include "blocks.hpp"
#include "kernel.hpp"

using kernel::mebibyte;

namespace {

/// Blocks of many sizes, with gaps between them for another heap to take.
std::vector<block> fragments_on(int k) {
  std::vector<block> blocks;
  for (int i = 0; i < 400; ++i) {
    block memory = written_block_on(k, 16 << i % 15);
    if (i % 2 == 0) blocks.push_back(std::move(memory));
  }
  return blocks;
}

std::size_t strays(const std::vector<block>& blocks, int k) {
  return std::count_if(blocks.begin(), blocks.end(),
                       [k](const block& each) { return window_of(each.get()) != k; });
}

}  // namespace

TEST_CASE("a heap stays in its arena, also when it takes over a dead thread's", "[contract]") {
  std::vector<std::vector<block>> survivors;
  for (int round = 0; round < 40; ++round) {
    const int k = round % 3;
    survivors.push_back(std::async(std::launch::async, fragments_on, k).get());
    CHECK(strays(survivors.back(), k) == 0);
    CHECK(strays(fragments_on((k + 1) % 3), (k + 1) % 3) == 0);
  }
}

TEST_CASE("a block that is used again has the room that it claims, whatever lay there",
          "[contract]") {
  std::mt19937 random(Catch::rngSeed());
  std::vector<block> blocks(20'000);
  std::size_t too_small = 0;
  std::size_t overwritten = 0;
  for (int step = 0; step < 200'000; ++step) {
    // Sizes come in waves, so that pages empty and go to other sizes.
    const std::size_t size = 1 + random() % (32 << step / 5000 % 10);
    const std::size_t index = step % blocks.size();
    block& memory = blocks[index];
    if (memory) {
      const std::span bytes(memory.get(), malloc_usable_size(memory.get()));
      overwritten += std::ranges::count(bytes, char(index)) != std::ssize(bytes);
    }
    const numatype::scope on(6);
    memory.reset(static_cast<char*>(memalign(step % 50 == 0 ? 256 << random() % 5 : 16, size)));
    too_small += malloc_usable_size(memory.get()) < size;
    std::memset(memory.get(), char(index), malloc_usable_size(memory.get()));
  }
  CHECK(too_small == 0);
  CHECK(overwritten == 0);
}

TEST_CASE("new threads take over the memory of dead ones", "[contract]") {
  std::vector<block> survivors(3000);
  for (std::size_t i = 0; i < survivors.size(); ++i) {
    // The larger ones are beyond what a slab could give.
    const std::size_t size = i % 40 < 20 ? 100 : 10'000;
    std::thread([&] { survivors[i] = written_block_on(4 + int(i % 20), size); }).join();
  }
  for (const std::size_t first_of_a_size : {0, 20}) {
    std::vector<char*> alike;
    for (std::size_t i = first_of_a_size; i < survivors.size(); i += 40) {
      alike.push_back(survivors[i].get());
    }
    const auto [lowest, highest] = std::minmax_element(alike.begin(), alike.end());
    CHECK(std::size_t(*highest - *lowest) < 128 * mebibyte);
  }
}

TEST_CASE("a thread that exits lets go of its heaps once, while others start", "[contract]") {
  // Runs after the runtime's own destructor, and gives new threads time to reuse what that freed.
  pthread_key_t lingering{};
  REQUIRE(pthread_key_create(&lingering, [](void*) {
            written_block_on(1, 100);
            std::this_thread::yield();
          }) == 0);
  std::atomic<int> placed = 0;
  const auto live_briefly = [&] {
    pthread_setspecific(lingering, &placed);
    placed += window_of(written_block_on(0, 100).get()) == 0;
  };
  const auto churn = [&] {
    for (int i = 0; i < 2000; ++i) std::thread(live_briefly).join();
  };
  std::array<std::thread, 8> parents;
  for (std::thread& parent : parents) parent = std::thread(churn);
  for (std::thread& parent : parents) parent.join();
  pthread_key_delete(lingering);
  CHECK(placed == 8 * 2000);
}

TEST_CASE("memory that is returned and used again keeps its binding", "[contract]") {
  for (int round = 0; round < 3; ++round) {
    const block memory = written_block_on(3, 70 * mebibyte);
    CHECK(kernel::policy_of(memory.get() + 40 * mebibyte) == MPOL_BIND);
  }
}
