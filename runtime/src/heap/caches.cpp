#include "heap/caches.hpp"

#include <algorithm>
#include <new>
#include <utility>

#include "base/permanent_memory.hpp"
#include "heap/arena_blocks.hpp"
#include "heap/depots.hpp"
#include "heap/growth.hpp"
#include "heap/observer.hpp"
#include "machine/machine.hpp"

namespace numatype::detail {
namespace {

/// A list starts with room for two batches, so that after a visit here it can take a batch of either
/// kind of call. No list in a depot is longer.
constexpr std::size_t batch_size(unsigned size_class) {
  return std::clamp<std::size_t>(8192 / size_of_class(size_class), 1, 128);
}

constexpr auto empty_cache = [] {
  block_cache lists;
  for (unsigned size_class = 1; size_class < size_class_count; ++size_class) {
    lists[size_class] = free_list(2 * batch_size(size_class));
  }
  return lists;
}();

/// For each thread, and for the process as many times as it has CPUs.
constexpr std::size_t growth_limit = mebibyte;

std::size_t allowed_cpu_count() {
  std::size_t count = 0;
  for (const topology::node& node : process_topology().nodes) {
    count += std::ranges::count_if(node.cpus, &topology::cpu::allowed);
  }
  return count;
}

/// Doubles a list's capacity, if the limits allow.
bool try_to_grow(thread_heaps& own, unsigned size_class, free_list& list) {
  const std::size_t more = list.capacity() * size_of_class(size_class);
  if (2 * list.capacity() > UINT16_MAX || own.cache_growth + more > growth_limit ||
      total_cache_growth + more > growth_limit * allowed_cpu_count()) {
    return false;
  }
  own.cache_growth += more;
  total_cache_growth += more;
  list.set_capacity(2 * list.capacity());
  return true;
}

block_cache* cache_for(thread_heaps& own, slot window) {
  block_cache*& cache = own.caches[window];
  if (own.has_cache[window]) return cache;
  void* storage = cache != nullptr ? cache : allocate_for_good(sizeof(block_cache));
  if (storage == nullptr) return nullptr;
  cache = new (storage) block_cache(empty_cache);
  own.has_cache.set(window);
  if (observer == nullptr) this_thread.caches[window] = cache;
  return cache;
}

/// Gives up the first `count` blocks of a list.
void pass_on(thread_heaps& own, slot window, unsigned size_class, free_list& list,
             std::size_t count) {
  free_list blocks = empty_cache[size_class];
  list.move_front(count, blocks);
  if (!deposit(window, size_class, blocks)) give_blocks(own, blocks, size_class);
}

/// A list that both runs dry and fills up is too short for its thread.
void make_room(thread_heaps& own, slot window, unsigned size_class, free_list& list) {
  const bool goes_both_ways = list.has_run_dry();
  list.set_run_dry(false);
  if (goes_both_ways && try_to_grow(own, size_class, list)) return;
  const std::size_t batch = batch_size(size_class);
  pass_on(own, window, size_class, list, goes_both_ways ? batch : 2 * batch);
}

/// Many threads never need more than a few blocks. With a share of another's, they need no heap.
void take_first_blocks(thread_heaps& own, slot window, unsigned size_class, free_list& list) {
  constexpr std::size_t share_count = 8;
  const std::size_t batch = std::min<std::size_t>(batch_size(size_class), 64);
  const std::size_t share = (batch + share_count - 1) / share_count;
  take_blocks(own, window, size_class, share, list);
  for (std::size_t taken = share; taken < batch && !list.is_empty(); taken += share) {
    free_list spare = empty_cache[size_class];
    take_blocks(own, window, size_class, share, spare);
    if (spare.is_empty()) return;
    pass_on(own, window, size_class, spare, spare.size());
  }
}

void refill(thread_heaps& own, slot window, unsigned size_class, free_list& list) {
  list.set_run_dry(true);
  if (auto deposited = withdraw(window, size_class)) {
    deposited->move_front(deposited->size(), list);
  } else if (own.batches_taken[window] < 4) {
    ++own.batches_taken[window];
    take_first_blocks(own, window, size_class, list);
  } else {
    take_blocks(own, window, size_class, batch_size(size_class), list);
  }
}

/// `empty` leaves a list with no blocks. Then it is as new.
template <class Empty>
void reset_each_list(thread_heaps& own, Empty empty) {
  for (slot window = 1; window < slot_count; ++window) {
    if (!own.has_cache[window]) continue;
    for (unsigned size_class = 1; size_class < size_class_count; ++size_class) {
      free_list& list = (*own.caches[window])[size_class];
      if (!list.is_empty()) empty(window, size_class, list);
      list = empty_cache[size_class];
    }
  }
  total_cache_growth -= std::exchange(own.cache_growth, 0);
}

}  // namespace

void* take_cached(thread_heaps& own, slot window, unsigned size_class) noexcept {
  block_cache* cache = cache_for(own, window);
  if (cache == nullptr) return take_block(own, window, size_of_class(size_class));
  free_list& list = (*cache)[size_class];
  if (list.is_empty()) refill(own, window, size_class, list);
  return list.is_empty() ? nullptr : list.pop();
}

void give_cached(thread_heaps& own, slot window, unsigned size_class, void* block) noexcept {
  block_cache* cache = cache_for(own, window);
  if (cache == nullptr) return give_block(own, block, size_of_class(size_class));
  free_list& list = (*cache)[size_class];
  if (!list.has_room()) make_room(own, window, size_class, list);
  list.push(block);
}

void empty_caches(thread_heaps& own) noexcept {
  reset_each_list(
      own, [&](slot, unsigned size_class, free_list& list) { give_blocks(own, list, size_class); });
}

void empty_depots(thread_heaps& own) noexcept {
  for (const window_arena& each : window_arenas()) {
    for (unsigned size_class = 1; size_class < size_class_count; ++size_class) {
      // Only once round, however quickly other threads deposit more.
      for (std::size_t count = 0; count < depot_capacity; ++count) {
        auto blocks = withdraw(each.window, size_class);
        if (!blocks) break;
        give_blocks(own, *blocks, size_class);
      }
    }
  }
}

void close_caches(thread_heaps& own) noexcept {
  this_thread.caches.fill(&no_cache);
  reset_each_list(own, [&](slot window, unsigned size_class, free_list& list) {
    const std::size_t most = empty_cache[size_class].capacity();
    while (!list.is_empty()) pass_on(own, window, size_class, list, std::min(list.size(), most));
  });
  own.has_cache.reset();
}

}  // namespace numatype::detail
