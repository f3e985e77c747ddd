// Resident memory and page faults stay in proportion to what is live.
#include <algorithm>
#include <catch2/catch.hpp>
#include <latch>
#include <random>
#include <thread>

#include "alone.hpp"

namespace {

std::vector<block> build(int k, std::size_t size, std::size_t total) {
  std::vector<block> blocks(total / size);
  for (block& each : blocks) {
    each = written_block_on(k, size);
    require_on(k, each.get());
  }
  return blocks;
}

/// Allocates lightly for up to ten seconds, until the process has grown by less than `limit`.
void require_shrinks(std::size_t before, std::size_t limit) {
  for (int round = 0; round < 1000 && growth(before, resident_bytes()) >= limit; ++round) {
    for (int i = 0; i < 100; ++i) written_block_on(1, 16 << i % 8);
    usleep(10'000);
  }
  require_under(growth(before, resident_bytes()), limit, "still resident");
}

/// The median over many threads, of which each allocates once on node 1 and ends.
long faults_for_first_block() {
  std::vector<long> counts(101);
  for (long& count : counts) {
    std::thread([&] {
      const long before = page_faults(RUSAGE_THREAD);
      require_on(1, written_block_on(1, 64).get());
      count = page_faults(RUSAGE_THREAD) - before;
    }).join();
  }
  std::ranges::sort(counts);
  return counts[counts.size() / 2];
}

}  // namespace

TEST_CASE("64 threads with 64 bytes on each of 8 nodes add under 64 MiB", "[proportion]") {
  // A node that holds much has huge pages.
  const std::size_t held = GENERATE(0 * mebibyte, 10 * mebibyte);
  CAPTURE(held);
  check_alone([&] {
    std::array<std::vector<block>, 8> earlier;
    for (int k = 0; k < 8; ++k) earlier[k] = build(k, 10 * mebibyte, held);
    const std::size_t before = resident_bytes();
    std::latch allocated(64);
    std::latch measured(1);
    std::array<std::jthread, 64> threads;
    for (std::jthread& thread : threads) {
      thread = std::jthread([&] {
        std::array<block, 8> mine;
        for (int k = 0; k < 8; ++k) require_on(k, (mine[k] = written_block_on(k, 64)).get());
        allocated.count_down();
        measured.wait();
      });
    }
    allocated.wait();
    require_under(growth(before, resident_bytes()), 64 * mebibyte, "resident memory added");
    measured.count_down();
  });
}

TEST_CASE("what an idle thread built goes back when another frees it", "[proportion]") {
  const std::size_t size = GENERATE(as<std::size_t>(), 1 << 20, 400);
  CAPTURE(size);
  check_alone([&] {
    constexpr std::size_t total = 128 * mebibyte;
    const std::size_t before = resident_bytes();
    std::vector<block> blocks;
    std::latch built(1);
    std::latch measured(1);
    const std::jthread builder([&] {
      blocks = build(1, size, total);
      built.count_down();
      measured.wait();
    });
    built.wait();
    blocks = std::vector<block>();
    require_shrinks(before, total / 4);
    measured.count_down();
  });
}

TEST_CASE("what threads free before they go idle goes back, around survivors", "[proportion]") {
  check_alone([] {
    constexpr std::size_t share = 40 * mebibyte;
    const std::size_t before = resident_bytes();
    std::array<std::jthread, 4> pool;
    std::latch freed(pool.size());
    std::latch measured(1);
    for (std::jthread& thread : pool) {
      thread = std::jthread([&] {
        std::vector<block> blocks = build(1, 3000, share);
        std::ranges::shuffle(blocks, std::minstd_rand(Catch::rngSeed()));
        blocks.resize(5);
        freed.count_down();
        measured.wait();
      });
    }
    freed.wait();
    require_shrinks(before, share);
    measured.count_down();
  });
}

TEST_CASE("over a thousand threads can each allocate on every node", "[proportion]") {
  check_alone([] {
    std::vector<std::jthread> threads(1100);
    std::latch allocated(std::ssize(threads));
    for (std::jthread& thread : threads) {
      thread = std::jthread([&] {
        // Too large to come from another thread's batch.
        for (int k = 0; k < 32; ++k) require_on(k, block_on(k, 10'000).get());
        allocated.arrive_and_wait();
      });
    }
    threads.clear();
  });
}

TEST_CASE("realloc leaves a barely touched block barely resident", "[proportion]") {
  const bool is_zeroed = GENERATE(false, true);
  CAPTURE(is_zeroed);
  check_alone([&] {
    const std::size_t before = status_bytes("VmHWM:");
    const numatype::scope on(1);
    std::size_t size = 200 * mebibyte;
    block table(static_cast<char*>(is_zeroed ? std::calloc(size, 1) : std::malloc(size)));
    const std::array<std::size_t, 4> marked = {0, 9 * mebibyte + 1, 77 * mebibyte, size - 1};
    for (const std::size_t offset : marked) table.get()[offset] = 'm';

    std::vector<block> in_the_way;
    for (const std::size_t mebibytes : {201, 300, 500, 90, 400, 10}) {
      const numatype::scope elsewhere(2);
      in_the_way.push_back(block_on(1, 16 * mebibyte));
      table.reset(static_cast<char*>(std::realloc(table.release(), mebibytes * mebibyte)));
      require_on(1, table.get());
      require_on(1, table.get() + mebibytes * mebibyte - 1);
      size = std::min(size, mebibytes * mebibyte);
      for (const std::size_t offset : marked) {
        require(offset >= size || table.get()[offset] == 'm', "byte %zu is lost", offset);
      }
      require(!is_zeroed || table.get()[5 * mebibyte] == 0, "an untouched byte is not zero");
      const std::size_t most = std::max(48 * mebibyte, 2 * marked.size() * kernel::huge_page_size);
      require_under(growth(before, status_bytes("VmHWM:")), most, "peak resident");
    }
  });
}

TEST_CASE("a short-lived thread takes few page faults for its first block", "[short-lived]") {
  const bool after_loader = GENERATE(false, true);
  CAPTURE(after_loader);
  check_alone([&] {
    std::vector<block> loaded;
    if (after_loader) std::thread([&] { loaded = build(0, 128, 30 * mebibyte); }).join();
    const long faults = faults_for_first_block();
    require(faults <= 4, "%ld page faults", faults);
  });
}

TEST_CASE("short-lived writers reuse the pages of those before them", "[short-lived]") {
  check_alone([&] {
    forbid_huge_pages();
    std::vector<block> values(20'000);
    std::minstd_rand random(Catch::rngSeed());
    const auto run_writers = [&](int count) {
      for (int i = 0; i < count; ++i) {
        std::thread([&] {
          for (int update = 0; update < 2000; ++update) {
            block value = written_block_on(1, 50 + random() % 900);
            require_on(1, value.get());
            values[random() % values.size()] = std::move(value);
          }
        }).join();
      }
    };
    run_writers(60);
    const long before = page_faults(RUSAGE_SELF);
    run_writers(40);
    // Each writes about 250 pages' worth.
    const long faults = (page_faults(RUSAGE_SELF) - before) / 40;
    require(faults < 50, "%ld page faults for each thread", faults);
  });
}
