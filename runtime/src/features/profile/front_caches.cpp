#include "features/profile/front_caches.hpp"

#include <algorithm>
#include <new>

#include "base/permanent_memory.hpp"
#include "features/profile/allocations.hpp"
#include "features/profile/strays/levels.hpp"
#include "heap/observer.hpp"

namespace numatype::detail::profiling {
namespace {

constexpr unsigned allocations_all_seen = 20'000;

constexpr bool is_cached(unsigned size_class) {
  return size_class != uncached && size_of_class(size_class) < block_table::smallest_large_size;
}

constexpr std::size_t batch_size(unsigned size_class) {
  return std::min<std::size_t>(8192 / size_of_class(size_class), 256);
}

block_cache* new_cache() {
  void* storage = allocate_for_good(sizeof(block_cache));
  if (storage == nullptr) return nullptr;
  auto* cache = new (storage) block_cache;
  for (unsigned size_class = 1; is_cached(size_class); ++size_class) {
    (*cache)[size_class] = free_list(16 * batch_size(size_class));
  }
  return cache;
}

void drain(thread_notes& notes, slot window, free_list& list, std::size_t most) {
  for (; most > 0 && !list.is_empty(); --most) {
    void* begin = list.pop();
    if (const block ended = live_blocks.at(address_of(begin))) {
      notes.unreported[window] -= ended.range.size;
      forget_block(ended);
    }
    release_unobserved(begin);
  }
}

}  // namespace

void fill_front_cache(thread_notes& notes, slot window, std::size_t size) noexcept {
  if (notes.placed_allocations < allocations_all_seen) {
    ++notes.placed_allocations;
    return;
  }
  block_cache*& cache = notes.front_caches[window];
  if (cache == nullptr) cache = new_cache();
  if (cache == nullptr) return;
  this_thread.caches[window] = cache;

  if (size > largest_cached_size || !is_cached(size_class_of(size))) return;
  free_list& list = (*cache)[size_class_of(size)];
  if (!list.is_empty()) return;
  void* last = nullptr;
  for (std::size_t left = batch_size(size_class_of(size)); left > 0; --left) {
    void* begin = allocate_unobserved(size, window);
    if (begin == nullptr) return;
    clear_small(begin, size);
    live_blocks.add({.range = {address_of(begin), size}});
    notes.unreported[window] += size;
    last != nullptr ? list.append(last, begin) : list.push(begin);
    last = begin;
  }
}

bool give_to_front_cache(thread_notes& notes, const block& freed) noexcept {
  const slice& home = slice_of(freed.range.pointer());
  block_cache* cache = this_thread.caches[home.window()];
  const unsigned size_class = home.size_class();
  if ((*cache)[size_class].capacity() == 0) return false;
  report_fall(notes, home.window(), freed, fall::long_run);
  drain(notes, home.window(), (*cache)[size_class], batch_size(size_class));
  (*cache)[size_class].push(freed.range.pointer());
  return true;
}

void hide_front_caches() noexcept { this_thread.caches.fill(&no_cache); }

void close_front_caches(thread_notes& notes) noexcept {
  hide_front_caches();
  for (slot window = 1; window < slot_count; ++window) {
    if (notes.front_caches[window] == nullptr) continue;
    for (free_list& list : *notes.front_caches[window]) drain(notes, window, list, SIZE_MAX);
  }
}

}  // namespace numatype::detail::profiling
