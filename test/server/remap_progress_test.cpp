// Other threads keep running throughout a remap. For the four-node guest.
//
// Time means nothing there, so the clock is the move itself: how much has reached the new node.
// The kernel tells that without taking any lock of this process.
#include <sys/mman.h>

#include <atomic>
#include <bitset>
#include <catch2/catch.hpp>
#include <functional>
#include <latch>
#include <numatype/remap.hpp>
#include <numatype/threads.hpp>

#include "alone.hpp"

namespace {

using kernel::page_size;

std::size_t bytes_on(int physical) {
  char path[64];
  std::snprintf(path, sizeof path, "/sys/devices/system/node/node%d/meminfo", physical);
  return bytes_in(path, "AnonPages:");
}

struct bystander {
  const char* name;
  int k;
  std::function<void(std::size_t turn)> step;
  std::size_t most_tenths = 0;
};

/// Notes in how many tenths of one move each bystander finished a step. The first and the last do
/// not count, since they cannot be told from before and after.
void watch_move(std::vector<bystander>& bystanders, std::size_t moved_size, int target) {
  std::atomic<bool> done = false;
  std::latch running(std::ssize(bystanders));
  const std::size_t before = bytes_on(target);
  std::vector<std::thread> threads;
  threads.reserve(bystanders.size());
  for (bystander& each : bystanders) {
    threads.push_back(numatype::start_thread(each.k, [&] {
      std::bitset<10> tenths;
      for (std::size_t turn = 0; !done; ++turn) {
        each.step(turn);
        if (turn == 0) running.count_down();
        const std::size_t tenth = growth(before, bytes_on(target)) * 10 / moved_size;
        if (tenth >= 1 && tenth <= 8) tenths.set(tenth);
        usleep(2000);
      }
      each.most_tenths = std::max(each.most_tenths, tenths.count());
    }));
  }
  running.wait();
  const numatype::remap_result result = numatype::remap(1, target);
  done = true;
  for (std::thread& thread : threads) thread.join();
  require(result.moved_bytes >= moved_size * 9 / 10, "only %zu bytes moved", result.moved_bytes);
}

/// Maps, touches and unmaps, so that the page is new each time.
void touch_ordinary_page(std::size_t /*turn*/) {
  void* page = mmap(nullptr, page_size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  *static_cast<volatile char*>(page) = 1;
  munmap(page, page_size);
}

void allocate_placed(std::size_t turn) {
  const int k = turn % 2 == 0 ? 1 : 3;
  require_on(k, block_on(k, turn / 2 % 2 == 0 ? 64 : 9 * mebibyte).get());
}

}  // namespace

TEST_CASE("other threads make progress throughout a remap", "[.guest]") {
  const bool has_huge_pages = GENERATE(true, false);
  // The guest takes many times longer to move small pages.
  const std::size_t moved_size = (has_huge_pages ? 100 : 40) * mebibyte;
  CAPTURE(has_huge_pages);
  check_alone([&] {
    alarm(120);
    if (!has_huge_pages) forbid_huge_pages();
    numatype::pin_this_thread(numatype::spread::dense, 1);
    const block data = written_block_on(1, moved_size);
    const auto read_data = [&](std::size_t turn) {
      require(data.get()[turn * 7919 * page_size % moved_size] == 1, "a byte has changed");
    };
    std::vector<bystander> bystanders = {{"first touches", 2, touch_ordinary_page},
                                         {"reads", 3, read_data},
                                         {"placed allocations", 0, allocate_placed}};
    // A busy host can stop one of the guest's CPUs for a whole move, so there are several.
    const auto kept_up = [](const bystander& each) { return each.most_tenths >= 6; };
    for (int move = 0; move < 4 && !std::ranges::all_of(bystanders, kept_up); ++move) {
      watch_move(bystanders, moved_size, move % 2);
    }
    for (const bystander& each : bystanders) {
      require(kept_up(each), "%s went on in only %zu of 8 parts", each.name, each.most_tenths);
    }
  });
}
