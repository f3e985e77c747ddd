// Short-lived threads allocate, resize and free each other's blocks, on four nodes and on none.
#include <malloc.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <catch2/catch.hpp>
#include <chrono>
#include <mutex>
#include <numatype/stats.hpp>
#include <numatype/threads.hpp>
#include <random>
#include <vector>

#include "blocks.hpp"
#include "kernel.hpp"

using kernel::mebibyte;

namespace {

using generator = std::mt19937_64;

struct marked_block {
  block memory;
  std::size_t size = 0;
  int k = 0;
  char mark = 0;
};

/// Small blocks are marked all over; large ones at both ends, and here and there between.
template <class Visit>
void for_each_marked_byte(const marked_block& held, std::size_t size, Visit visit) {
  constexpr std::size_t edge = 512;
  for (std::size_t offset = 0; offset < size; ++offset) {
    visit(held.memory.get()[offset]);
    if (offset >= edge && offset + edge < held.size) {
      offset = std::min(offset + 4 * mebibyte, held.size - edge);
    }
  }
}

/// From 1 byte to 64 MiB. Each power of two is as likely as the next, but large ones are rarer.
std::size_t random_size(generator& random) {
  const unsigned bits = random() % 50 == 0 ? random() % 27 : random() % 15;
  const std::size_t limit = std::size_t{1} << bits;
  return random() % 4 == 0 ? limit : 1 + random() % limit;
}

class shared_blocks {
 public:
  std::atomic<std::size_t> in_wrong_window = 0;
  std::atomic<std::size_t> on_wrong_node = 0;
  std::atomic<std::size_t> misaligned = 0;
  std::atomic<std::size_t> corrupted = 0;

  void work(std::uint64_t seed) {
    generator random(seed);
    for (int step = 0; step < 20; ++step) {
      marked_block mine = exchange(random, create(random));
      if (!mine.memory) continue;
      verify(mine, mine.size);
      if (random() % 3 != 0) continue;
      resize(mine, random);
      mine = exchange(random, std::move(mine));
      if (mine.memory) verify(mine, mine.size);
    }
  }

 private:
  marked_block create(generator& random) {
    const int k = random() % 5 == 0 ? numatype::ordinary : int(random() % 4);
    const std::size_t size = random_size(random);
    const std::size_t alignment = random() % 8 == 0 ? std::size_t{16} << random() % 18 : 16;
    const numatype::scope on(k);
    void* memory = alignment > 16 ? memalign(alignment, size) : std::malloc(size);
    const volatile auto bits = reinterpret_cast<std::uintptr_t>(memory);
    misaligned += bits % alignment != 0;
    marked_block created{block(static_cast<char*>(memory)), size, k, char(random())};
    mark(created);
    return created;
  }

  void resize(marked_block& held, generator& random) {
    const std::size_t size = random_size(random);
    const numatype::scope elsewhere(int(random() % 4));
    held.memory.reset(static_cast<char*>(std::realloc(held.memory.release(), size)));
    verify(held, std::min(size, held.size));
    held.size = size;
    mark(held);
  }

  void mark(const marked_block& held) {
    for_each_marked_byte(held, held.size, [&](char& byte) { byte = held.mark; });
    if (held.k == numatype::ordinary) return;
    on_wrong_node += kernel::node_of(held.memory.get()) != numatype::physical_node(held.k);
  }

  void verify(const marked_block& held, std::size_t size) {
    const char* first = held.memory.get();
    in_wrong_window += window_of(first) != held.k || window_of(first + size - 1) != held.k;
    for_each_marked_byte(held, size, [&](char byte) {
      if (byte != held.mark) ++corrupted;
    });
  }

  marked_block exchange(generator& random, marked_block given) {
    const std::lock_guard lock(mutex_);
    return std::exchange(pool_[random() % pool_.size()], std::move(given));
  }

  std::mutex mutex_;
  std::array<marked_block, 1000> pool_;
};

/// Returns the resident size after every hundredth thread. Each quarter repeats the same seeds, or
/// the luck of a few large blocks would hide a trend.
std::vector<std::size_t> run_threads(shared_blocks& blocks, int count) {
  std::vector<std::size_t> resident;
  std::array<std::thread, 4> running;
  for (int i = 0; i < count; ++i) {
    std::thread& thread = running[i % running.size()];
    if (thread.joinable()) thread.join();
    const std::uint64_t seed = std::uint64_t{Catch::rngSeed()} << 32 | i % (count / 4);
    thread = numatype::start_thread(i / 3 % 4, &shared_blocks::work, &blocks, seed);
    if (i % 100 == 0) resident.push_back(kernel::memory("Rss:"));
  }
  for (std::thread& thread : running) thread.join();
  return resident;
}

std::vector<std::size_t> stress(int thread_count) {
  shared_blocks blocks;
  std::vector<std::size_t> resident = run_threads(blocks, thread_count);
  CHECK(blocks.in_wrong_window == 0);
  CHECK(blocks.on_wrong_node == 0);
  CHECK(blocks.misaligned == 0);
  CHECK(blocks.corrupted == 0);
  return resident;
}

std::size_t median(std::vector<std::size_t> values) {
  std::sort(values.begin(), values.end());
  return values[values.size() / 2];
}

std::size_t placed_bytes() {
  std::size_t total = 0;
  for (const auto& entry : numatype::stats().entries) total += entry.resident_bytes;
  return total;
}

}  // namespace

TEST_CASE("10,000 threads leave every block in place, and no memory behind", "[stress]") {
  const std::vector<std::size_t> resident = stress(10'000);
  const std::size_t second_quarter = median({resident.begin() + 25, resident.begin() + 50});
  const std::size_t last_quarter = median({resident.begin() + 75, resident.end()});
  CAPTURE(second_quarter / mebibyte, last_quarter / mebibyte);
  CHECK(last_quarter < second_quarter * 3 / 2);

  // Every block is free by now. Parts of huge pages must not stay behind in unused segments.
  for (int tries = 0; tries < 100 && placed_bytes() >= 16 * mebibyte; ++tries) {
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    std::thread([&] { written_block_on(tries % 4, 100); }).join();
  }
  CHECK(placed_bytes() < 16 * mebibyte);
}

TEST_CASE("200 threads leave every block in place", "[short-stress]") { stress(200); }
