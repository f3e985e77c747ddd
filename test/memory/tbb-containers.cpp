// oneTBB's containers are placed, and the rest of oneTBB stays on its own allocator.
#include <dlfcn.h>
#include <tbb/cache_aligned_allocator.h>
#include <tbb/concurrent_hash_map.h>
#include <tbb/concurrent_map.h>
#include <tbb/concurrent_queue.h>
#include <tbb/concurrent_unordered_map.h>
#include <tbb/concurrent_vector.h>
#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_group.h>

#include <cstdint>
#include <memory>
#include <string>
#include <thread>
#include <vector>

#include "../support/expect.hpp"

namespace {

struct Containers {
  void add(int id) {
    decltype(hashed)::accessor entry;
    hashed.insert(entry, id);
    entry->second.assign(100, 'x');
    unordered.emplace(id, id);
    ordered.emplace(id, id);
    log.push_back(id);
    queue.push(id);
    bounded.push(id);
    counts.local() += id;
  }

  std::vector<const void*> blocks() {
    return {&*hashed.begin(),       hashed.begin()->second.data(),
            &*unordered.begin(),    &*ordered.begin(),
            &log.front(),           &log.back(),
            &*queue.unsafe_begin(), &*bounded.unsafe_begin(),
            &*counts.begin()};
  }

  tbb::concurrent_hash_map<int, std::string> hashed;
  tbb::concurrent_unordered_map<int, int> unordered;
  tbb::concurrent_map<int, int> ordered;
  tbb::concurrent_vector<int> log;
  tbb::concurrent_queue<int> queue;
  tbb::concurrent_bounded_queue<int> bounded;
  tbb::enumerable_thread_specific<long> counts;
};

/// Without tbbmalloc, oneTBB calls malloc.
bool is_from_tbbs_allocator(void* block) {
  void* library = dlopen("libtbbmalloc.so.2", RTLD_NOW | RTLD_NOLOAD);
  if (library == nullptr) return !numatype::node_of(block);
  const auto size_of = reinterpret_cast<std::size_t (*)(void*)>(dlsym(library, "scalable_msize"));
  return !numatype::node_of(block) && size_of(block) != 0;
}

void side_by_side(std::unique_ptr<Containers> early) {
  auto first = numatype::make_on<Containers>(1);
  auto second = numatype::make_on<Containers>(2);
  const auto add_from = [&](int begin) {
    for (int id = begin; id < begin + 500; ++id) {
      for (Containers* each : {first.get(), second.get(), early.get()}) each->add(id);
    }
  };
  std::thread other(add_from, 1);
  add_from(501);
  other.join();
  for (const void* block : first->blocks()) expect_on(block, 1, "the first shard");
  for (const void* block : second->blocks()) expect_on(block, 2, "the second shard");
  for (const void* block : early->blocks()) expect_ordinary(block, "an ordinary container");
  expect(is_from_tbbs_allocator(&early->log.front()), "it stays on tbbmalloc");

  // Each block is freed by its own allocator, whoever asks.
  std::thread([&] { first.reset(); }).join();
  const numatype::scope on{3};
  second.reset();
  early.reset();
}

void allocators() {
  const numatype::scope on{1};
  tbb::cache_aligned_allocator<char> aligned;
  for (const std::size_t size : {0, 1, 200, 100'000}) {
    char* block = aligned.allocate(size);
    expect(reinterpret_cast<std::uintptr_t>(block) % 128 == 0, "a cache line of its own");
    expect_on(block, 1, "cache_aligned_allocator");
    aligned.deallocate(block, size);
  }
  bool has_thrown = false;
  try {
    (void)tbb::tbb_allocator<char>().allocate(std::size_t{1} << 60);
  } catch (const std::bad_alloc&) {
    has_thrown = true;
  }
  expect(has_thrown, "too many bytes");
}

/// The headers allocate a pipeline's filters, and libtbb frees them.
void what_libtbb_frees() {
  const numatype::scope on{1};
  int next = 0, sum = 0;
  const auto produce = [&](tbb::flow_control& flow) {
    if (next == 100) flow.stop();
    return next++;
  };
  constexpr auto serial = tbb::filter_mode::serial_in_order;
  tbb::parallel_pipeline(4, tbb::make_filter<void, int>(serial, produce) &
                                tbb::make_filter<int, void>(serial, [&](int n) { sum += n; }));
  expect(sum == 4950, "a pipeline");
}

void the_scheduler_serves_everyone() {
  const numatype::scope on{2};
  tbb::task_group group;
  group.run([captured = 0] { expect_ordinary(&captured, "a task"); });
  group.wait();
}

}  // namespace

int main() {
  auto early = std::make_unique<Containers>();
  early->add(0);
  side_by_side(std::move(early));
  allocators();
  the_scheduler_serves_everyone();
  what_libtbb_frees();
  return finish();
}
