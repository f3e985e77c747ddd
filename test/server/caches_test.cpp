// What threads keep for themselves is bounded, and is given back when they end.
#include <malloc.h>

#include <atomic>
#include <barrier>
#include <catch2/catch.hpp>
#include <latch>
#include <random>
#include <set>
#include <thread>

#include "alone.hpp"

namespace {

std::vector<block> blocks_on(int k, std::size_t size, std::size_t count) {
  std::vector<block> blocks(count);
  for (block& each : blocks) each = written_block_on(k, size);
  return blocks;
}

std::set<const void*> addresses_of(const std::vector<block>& blocks) {
  std::set<const void*> addresses;
  for (const block& each : blocks) addresses.insert(each.get());
  return addresses;
}

/// How many blocks that another thread has freed, again and again, this one can still not have.
std::size_t blocks_kept(std::size_t size, std::size_t count, bool thread_ends) {
  std::set<const void*> freed;
  std::latch done(1);
  std::latch measured(1);
  std::jthread other([&] {
    for (int round = 0; round < 30; ++round) freed = addresses_of(blocks_on(1, size, count));
    done.count_down();
    if (!thread_ends) measured.wait();
  });
  thread_ends ? other.join() : done.wait();
  const std::vector<block> taken = blocks_on(1, size, 2 * count);
  for (const block& each : taken) freed.erase(each.get());
  measured.count_down();
  return freed.size();
}

}  // namespace

TEST_CASE("a thread that ends keeps no block", "[caches]") {
  const std::size_t size = GENERATE(as<std::size_t>(), 16, 400, 8000);
  CAPTURE(size);
  check_alone([&] {
    const std::size_t kept = blocks_kept(size, 256 * kibibyte / size, /*thread_ends=*/true);
    require(kept == 0, "%zu blocks are lost", kept);
  });
}

TEST_CASE("an idle thread keeps about 1 MiB of one size at most", "[caches]") {
  check_alone([] {
    const std::size_t kept = blocks_kept(64, 3 * mebibyte / 64, /*thread_ends=*/false);
    require_under(64 * kept, mebibyte + 64 * kibibyte, "what it keeps");
  });
}

TEST_CASE("64 threads on 8 nodes need little more than their blocks", "[caches]") {
  const int nodes_each = GENERATE(1, 8);
  const std::size_t count = GENERATE(as<std::size_t>(), 200, 4000);
  CAPTURE(nodes_each, count);
  check_alone([&] {
    forbid_huge_pages();
    std::atomic<std::size_t> live = 0;
    std::barrier step(65);
    std::vector<std::jthread> threads(64);
    for (int index = 0; std::jthread& thread : threads) {
      thread = std::jthread([&, seed = ++index] {
        std::minstd_rand random(seed);
        std::vector<block> blocks(count);
        step.arrive_and_wait();
        step.arrive_and_wait();
        for (std::size_t i = 0; i < 4 * count; ++i) {
          const int k = (seed + i % nodes_each) % 8;
          require_on(k, (blocks[i % count] = written_block_on(k, 16 + random() % 600)).get());
        }
        for (const block& each : blocks) live += malloc_usable_size(each.get());
        step.arrive_and_wait();
        step.arrive_and_wait();
      });
    }
    step.arrive_and_wait();
    const std::size_t before = resident_bytes();
    step.arrive_and_wait();
    step.arrive_and_wait();
    require_under(growth(before, resident_bytes()), live + live / 20 + 1024 * kernel::page_size,
                  "added");
    step.arrive_and_wait();
  });
}

TEST_CASE("what was freed to slabs goes back to the system", "[caches]") {
  check_alone([] {
    const std::size_t before = resident_bytes();
    std::vector<std::vector<block>> held(32);
    for (int k = 0; k < 32; ++k) held[k] = blocks_on(k, 400, 2 * mebibyte / 400);
    held.clear();
    for (int i = 0; i < 1000 && growth(before, resident_bytes()) >= 16 * mebibyte; ++i) {
      for (int j = 0; j < 100; ++j) written_block_on(1, 64);
      usleep(10'000);
    }
    require_under(growth(before, resident_bytes()), 16 * mebibyte, "still resident");
  });
}
