// Placed memory at the end of a thread, and across fork.
#include <pthread.h>

#include <atomic>
#include <catch2/catch.hpp>
#include <numatype/threads.hpp>
#include <vector>

#include "blocks.hpp"
#include "kernel.hpp"

namespace {

std::atomic<int> placed_count;

void allocate_and_free() {
  bool placed = true;
  for (const std::size_t size : {24, 5000, 300'000}) {
    placed = placed && window_of(written_block_on(1, size).get()) == 1;
  }
  placed_count += placed;
}

struct allocates_when_destroyed {
  ~allocates_when_destroyed() { allocate_and_free(); }
};

constexpr int key_rounds = 3;
pthread_key_t key;

void destroy_key(void* rounds_left) {
  allocate_and_free();
  const auto left = reinterpret_cast<std::uintptr_t>(rounds_left) - 1;
  pthread_setspecific(key, reinterpret_cast<void*>(left));
}

void churn_on_four_nodes() {
  std::vector<block> blocks;
  blocks.reserve(200);
  for (int i = 0; i < 200; ++i) blocks.push_back(block_on(i % 4, 16 << i % 14));
}

}  // namespace

TEST_CASE("thread_local and pthread-key destructors can allocate", "[lifetime]") {
  const bool used_before = GENERATE(false, true);
  const bool has_thread_local = GENERATE(false, true);
  constexpr int thread_count = 20;
  placed_count = 0;
  pthread_key_create(&key, destroy_key);
  for (int i = 0; i < thread_count; ++i) {
    std::thread([=] {
      if (has_thread_local) {
        thread_local const allocates_when_destroyed object;
      }
      pthread_setspecific(key, reinterpret_cast<void*>(key_rounds));
      if (used_before) block_on(1, 24);
    }).join();
  }
  pthread_key_delete(key);
  CHECK(placed_count == thread_count * (key_rounds + has_thread_local));
}

TEST_CASE("the child of a busy process can allocate, free and start threads", "[lifetime]") {
  std::atomic<bool> done = false;
  const auto keep_busy = [&](int k) {
    while (!done) numatype::start_thread(k, churn_on_four_nodes).join();
  };
  std::thread first(keep_busy, 0);
  std::thread second(keep_busy, 1);

  int sound = 0;
  constexpr int fork_count = 200;
  for (int i = 0; i < fork_count; ++i) {
    block inherited = written_block_on(2, 1000);
    sound += kernel::holds_in_child([&] {
      inherited.reset();
      churn_on_four_nodes();
      numatype::start_thread(3, churn_on_four_nodes).join();
      return window_of(block_on(20, 40 * kernel::mebibyte).get()) == 20;
    });
  }
  done = true;
  first.join();
  second.join();
  CHECK(sound == fork_count);
}
