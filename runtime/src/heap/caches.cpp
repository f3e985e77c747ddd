#include "heap/caches.hpp"

#include <algorithm>
#include <new>

#include "base/permanent_memory.hpp"
#include "heap/arena_blocks.hpp"
#include "heap/depots.hpp"
#include "heap/growth.hpp"
#include "heap/observer.hpp"

namespace numatype::detail {
namespace {

/// A list holds two batches, so that after a visit here it can take a batch of either kind of call.
constexpr std::size_t batch_size(unsigned size_class) {
  return std::clamp<std::size_t>(16384 / size_of_class(size_class), 2, 256);
}

constexpr auto empty_cache = [] {
  block_cache lists;
  for (unsigned size_class = 1; size_class < size_class_count; ++size_class) {
    lists[size_class] = free_list(2 * batch_size(size_class));
  }
  return lists;
}();

block_cache* cache_for(thread_heaps& own, slot window) {
  block_cache*& cache = own.caches[window];
  if (own.has_cache[window]) return cache;
  void* storage = cache != nullptr ? cache : allocate_for_good(sizeof(block_cache));
  if (storage == nullptr) return nullptr;
  cache = new (storage) block_cache(empty_cache);
  own.has_cache.set(window);
  if (observer != nullptr) return cache;
  this_thread.caches[window] = cache;
  if (process.uses_own_operators) this_thread.caches_for_new[window] = cache;
  return cache;
}

void pass_on(thread_heaps& own, slot window, unsigned size_class, free_list blocks,
             claimant kept_for = anyone) {
  if (!deposit(window, size_class, blocks, kept_for)) give_blocks(own, blocks, size_class);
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
    pass_on(own, window, size_class, spare);
  }
}

void refill(thread_heaps& own, slot window, unsigned size_class, free_list& list) {
  own.batches_over -= own.batches_over > 0;
  const bool needs_little = own.batches_taken[window] < 4;
  if (const auto deposited = withdraw(window, size_class, needs_little ? anyone : &own)) {
    list = *deposited;
  } else if (needs_little) {
    ++own.batches_taken[window];
    take_first_blocks(own, window, size_class, list);
  } else {
    take_blocks(own, window, size_class, batch_size(size_class), list);
  }
}

template <class Visit>
void for_each_list(thread_heaps& own, Visit visit) {
  for (slot window = 1; window < slot_count; ++window) {
    if (!own.has_cache[window]) continue;
    for (unsigned size_class = 1; size_class < size_class_count; ++size_class) {
      free_list& list = (*own.caches[window])[size_class];
      if (!list.is_empty()) visit(window, size_class, list);
    }
  }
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
  if (!list.has_room()) {
    free_list batch = empty_cache[size_class];
    list.move_front(batch_size(size_class), batch);
    const bool only_frees = own.batches_over == 2 * depot_capacity;
    own.batches_over += !only_frees;
    pass_on(own, window, size_class, batch, only_frees ? anyone : &own);
  }
  list.push(block);
}

void empty_caches(thread_heaps& own) noexcept {
  for_each_list(
      own, [&](slot, unsigned size_class, free_list& list) { give_blocks(own, list, size_class); });
}

void empty_depots(thread_heaps& own) noexcept {
  for (const window_arena& each : window_arenas()) {
    for (unsigned size_class = 1; size_class < size_class_count; ++size_class) {
      // Only once round, however quickly other threads deposit more.
      for (std::size_t count = 0; count < depot_capacity; ++count) {
        auto blocks = withdraw(each.window, size_class, anyone);
        if (!blocks) break;
        give_blocks(own, *blocks, size_class);
      }
    }
  }
}

void close_caches(thread_heaps& own) noexcept {
  this_thread.caches.fill(nullptr);
  this_thread.caches_for_new.fill(nullptr);
  for_each_list(own, [&](slot window, unsigned size_class, free_list& list) {
    pass_on(own, window, size_class, list);
  });
  own.has_cache.reset();
}

}  // namespace numatype::detail
