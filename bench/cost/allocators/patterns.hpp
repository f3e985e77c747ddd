// Four patterns of allocating and freeing, as Google Benchmarks. Each allocator has a program of
// its own, because some take over malloc when they are linked.
//
// A Heap has `void* take(size)` and `void give_back(block, size)`, which any thread may call.
#pragma once

#include <benchmark/benchmark.h>

#include <array>
#include <barrier>
#include <cstddef>
#include <cstdlib>
#include <vector>

#include "random.hpp"

namespace cost {

inline constexpr std::size_t usual_size = 64;
inline constexpr std::size_t batch_length = 4096;

/// A block that has been written to, as every real one is.
template <class Heap>
void* take_and_touch(Heap& heap, std::size_t size) {
  void* block = heap.take(size);
  *static_cast<char*>(block) = 1;
  benchmark::DoNotOptimize(block);
  return block;
}

template <class Heap>
void one_size(benchmark::State& state, Heap* heap) {
  for ([[maybe_unused]] auto iteration : state) {
    heap->give_back(take_and_touch(*heap, usual_size), usual_size);
  }
  state.SetItemsProcessed(state.iterations());
}

/// Replaces random ones of 1,024 live blocks. Sizes are from 16 to 1,024 bytes, and mostly small.
template <class Heap>
void mixed(benchmark::State& state, Heap* heap) {
  struct live_block {
    void* address;
    std::size_t size;
  };
  bench::random_stream random(state.thread_index());
  const auto fresh_block = [&] {
    const std::size_t least = std::size_t{16} << random.below(6);
    const std::size_t size = least + random.below(least + 1);
    return live_block{take_and_touch(*heap, size), size};
  };

  std::vector<live_block> live(1024);
  for (live_block& block : live) block = fresh_block();
  for ([[maybe_unused]] auto iteration : state) {
    live_block& block = live[random.below(live.size())];
    heap->give_back(block.address, block.size);
    block = fresh_block();
  }
  for (const live_block& block : live) heap->give_back(block.address, block.size);
  state.SetItemsProcessed(state.iterations());
}

template <class Heap>
void batched(benchmark::State& state, Heap* heap) {
  std::vector<void*> batch(batch_length);
  while (state.KeepRunningBatch(batch_length)) {
    for (void*& block : batch) block = take_and_touch(*heap, usual_size);
    for (void* block : batch) heap->give_back(block, usual_size);
  }
  state.SetItemsProcessed(state.iterations());
}

/// Each of two threads allocates a batch, and frees the other's.
template <class Heap>
void across_threads(benchmark::State& state, Heap* heap) {
  static std::array<std::array<void*, batch_length>, 2> batches;
  static std::barrier meeting(2);
  auto& own = batches.at(state.thread_index());
  const auto& other = batches.at(1 - state.thread_index());
  while (state.KeepRunningBatch(batch_length)) {
    for (void*& block : own) block = take_and_touch(*heap, usual_size);
    meeting.arrive_and_wait();
    for (void* block : other) heap->give_back(block, usual_size);
    meeting.arrive_and_wait();
  }
  state.SetItemsProcessed(state.iterations());
}

/// The whole of a program's main.
template <class Heap>
int run_patterns(Heap& heap, int argc, char** argv) {
  benchmark::RegisterBenchmark("one size", one_size<Heap>, &heap)->ThreadRange(1, 2)->UseRealTime();
  benchmark::RegisterBenchmark("mixed", mixed<Heap>, &heap)->ThreadRange(1, 2)->UseRealTime();
  benchmark::RegisterBenchmark("batched", batched<Heap>, &heap)->ThreadRange(1, 2)->UseRealTime();
  benchmark::RegisterBenchmark("across threads", across_threads<Heap>, &heap)
      ->Threads(2)
      ->UseRealTime();
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return EXIT_FAILURE;
  benchmark::RunSpecifiedBenchmarks();
  return EXIT_SUCCESS;
}

}  // namespace cost
