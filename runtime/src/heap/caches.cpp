#include "heap/caches.hpp"

#include <algorithm>
#include <new>
#include <utility>

#include "base/permanent_memory.hpp"
#include "heap/arena_blocks.hpp"
#include "heap/depots.hpp"
#include "heap/freed_bytes.hpp"
#include "heap/list_capacity.hpp"
#include "heap/observer.hpp"
#include "heap/reservation.hpp"
#include "heap/slabs.hpp"

namespace numatype::detail {
namespace {

/// From about here on, a heap's half-used pages are a small share of what it holds.
constexpr std::size_t worth_a_heap = 4 * mebibyte;

void take_new(thread_heaps& own, slot window, unsigned size_class, std::size_t count,
              free_list& list) {
  std::size_t& in_slabs = own.bytes_in_slabs[window];
  take_from_slabs(window, size_class, count,
                  in_slabs < worth_a_heap ? slab_choice::new_ones_too : slab_choice::only_open_ones,
                  list);
  if (list.is_empty()) return take_blocks(own, window, size_class, count, list);
  in_slabs += list.size() * size_of_class(size_class);
  note_taken(own, list.size() * size_of_class(size_class));
}

/// Empties a list, to where each block came from.
void give_back(thread_heaps& own, slot window, unsigned size_class, free_list& blocks) {
  const std::size_t size = size_of_class(size_class);
  note_freed(own, blocks.size() * size);
  free_list for_slabs(blocks.size());
  while (!blocks.is_empty()) {
    void* block = blocks.pop();
    slice_of(block).is_slab() ? for_slabs.push(block) : arena::free(block);
  }
  if (for_slabs.is_empty()) return;
  own.bytes_in_slabs[window] -= std::min(own.bytes_in_slabs[window], for_slabs.size() * size);
  give_to_slabs(window, size_class, for_slabs);
}

/// Gives up the first `count` blocks of a list. A few are not worth a place in the depot.
void pass_on(thread_heaps& own, slot window, unsigned size_class, free_list& list,
             std::size_t count) {
  free_list blocks(count);
  list.move_front(count, blocks);
  if (2 * count < usual_capacity(size_class) || !deposit(window, size_class, blocks)) {
    give_back(own, window, size_class, blocks);
  }
}

void refill(thread_heaps& own, slot window, unsigned size_class, free_list& list) {
  note_miss(own, size_class, list, miss::empty);
  withdraw(window, size_class, list);
  if (!list.is_empty()) return;
  const std::size_t most = std::min(list.capacity(), usual_capacity(size_class));
  take_new(own, window, size_class, (most + 1) / 2, list);
}

/// Half stays if the thread both takes and gives. If it only gives, all can go, in one step.
void make_room(thread_heaps& own, slot window, unsigned size_class, free_list& list) {
  const bool only_gives = !list.history().has_run_dry;
  note_miss(own, size_class, list, miss::full);
  if (list.has_room()) return;
  const std::size_t most = std::min(list.capacity(), usual_capacity(size_class));
  pass_on(own, window, size_class, list, only_gives ? most : (most + 1) / 2);
}

block_cache* cache_for(thread_heaps& own, slot window) {
  block_cache*& cache = own.caches[window];
  if (own.has_cache[window]) return cache;
  void* storage = cache != nullptr ? cache : allocate_for_good(sizeof(block_cache));
  if (storage == nullptr) return nullptr;
  cache = new (storage) block_cache;
  own.has_cache.set(window);
  if (observer == nullptr) this_thread.caches[window] = cache;
  return cache;
}

template <class Visit>
void for_each_list(thread_heaps& own, Visit visit) {
  for (slot window = 1; window < slot_count; ++window) {
    if (!own.has_cache[window]) continue;
    for (unsigned size_class = 1; size_class < size_class_count; ++size_class) {
      free_list& list = (*own.caches[window])[size_class];
      if (list.capacity() != 0) visit(window, size_class, list);
    }
  }
}

}  // namespace

void* take_cached(thread_heaps& own, slot window, unsigned size_class) noexcept {
  block_cache* cache = cache_for(own, window);
  if (cache == nullptr) return take_block(own, window, size_of_class(size_class));
  free_list& list = (*cache)[size_class];
  list.is_empty() ? refill(own, window, size_class, list) : note_hits(list);
  return list.is_empty() ? nullptr : list.pop();
}

void give_cached(thread_heaps& own, slot window, unsigned size_class, void* block) noexcept {
  free_list alone(1);
  block_cache* cache = cache_for(own, window);
  free_list& list = cache != nullptr ? (*cache)[size_class] : alone;
  if (!list.has_room()) make_room(own, window, size_class, list);
  list.push(block);
  if (cache == nullptr) give_back(own, window, size_class, alone);
}

void empty_caches(thread_heaps& own) noexcept {
  for_each_list(own, [&](slot window, unsigned size_class, free_list& list) {
    give_back(own, window, size_class, list);
    limit_capacity(own, size_class, list, usual_capacity(size_class));
  });
}

void empty_depots(thread_heaps& own) noexcept {
  for (const extent& part : extents()) {
    for (unsigned size_class = 1; size_class < size_class_count; ++size_class) {
      // Only once round, however quickly other threads deposit more.
      for (std::size_t count = 0; count < depot_capacity; ++count) {
        free_list blocks(usual_capacity(size_class));
        withdraw(part.window, size_class, blocks);
        if (blocks.is_empty()) break;
        give_back(own, part.window, size_class, blocks);
      }
    }
  }
}

void close_caches(thread_heaps& own) noexcept {
  this_thread.caches.fill(&no_cache);
  for_each_list(own, [&](slot window, unsigned size_class, free_list& list) {
    while (!list.is_empty()) {
      pass_on(own, window, size_class, list, std::min(list.size(), usual_capacity(size_class)));
    }
    limit_capacity(own, size_class, list, 0);
  });
  own.has_cache.reset();
}

}  // namespace numatype::detail
