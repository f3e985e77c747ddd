#include "heap/heaps.hpp"

#include <algorithm>
#include <mutex>

#include "base/locks.hpp"
#include "base/runtime_section.hpp"
#include "heap/arena_blocks.hpp"
#include "heap/caches.hpp"
#include "heap/freed_bytes.hpp"
#include "heap/large_blocks.hpp"
#include "heap/slabs.hpp"
#include "heap/spare_blocks.hpp"
#include "heap/sweep.hpp"
#include "heap/windows.hpp"
#include "threads/thread_exit.hpp"

namespace numatype::detail {
namespace {

constexpr std::size_t usual_alignment = alignof(std::max_align_t);

void close_own_heaps() {
  if (own_heaps == nullptr) return;
  {
    const std::lock_guard lock(own_heaps->lock);
    close_caches(*own_heaps);
    close_heaps(*own_heaps);
  }
  vacate_heaps();
}

/// Runs `action` with the thread's record locked. False if there is no memory for a record.
template <class Action>
bool with_own_heaps(Action action) {
  const runtime_section section;
  if (own_heaps == nullptr) [[unlikely]] {
    claim_heaps();
    if (own_heaps == nullptr) return false;
    if (!thread_is_exiting()) at_thread_exit(close_own_heaps);
  }
  {
    const std::lock_guard lock(own_heaps->lock);
    sweep_if_due(*own_heaps);
    action(*own_heaps);
  }
  // Any of the destructors that are running now may be the last.
  if (thread_is_exiting()) close_own_heaps();
  return true;
}

/// Memory that is free, but kept, must not be what makes an allocation fail.
template <class Take>
void* take_in(slot window, Take take) {
  void* block = nullptr;
  with_own_heaps([&](thread_heaps& own) {
    repair_binding(window);
    block = take(own);
    if (block == nullptr && sweep_now(own)) block = take(own);
  });
  return block;
}

void* take_usual(thread_heaps& own, slot window, std::size_t size) {
  if (size <= largest_cached_size) return take_cached(own, window, size_class_of(size));
  if (size < large_block_size) return take_block(own, window, size);
  void* spare = take_spare_block(window, size);
  return spare != nullptr ? spare : map_block(window, size, usual_alignment);
}

void give(thread_heaps& own, void* block) {
  const slice& home = slice_of(block);
  if (const unsigned size_class = home.size_class(); size_class != uncached) {
    give_cached(own, home.window(), size_class, block);
  } else if (home.is_in_large_block()) {
    note_spare();
    give_large_block(block);
  } else {
    give_block(own, block, arena::usable_size(block));
  }
}

void* take_aligned(thread_heaps& own, slot window, std::size_t size, std::size_t alignment) {
  if (size >= large_block_size && alignment <= slice_size) return take_usual(own, window, size);
  if (size >= large_block_size || alignment > arena::alignment_limit) {
    return map_block(window, size, alignment);
  }
  return take_aligned_block(own, window, size, alignment);
}

}  // namespace

void* allocate_in_window(slot window, std::size_t size, std::size_t alignment) noexcept {
  return take_in(window, [=](thread_heaps& own) {
    return alignment <= usual_alignment ? take_usual(own, window, size)
                                        : take_aligned(own, window, size, alignment);
  });
}

void* allocate_fresh(slot window, std::size_t size) noexcept {
  if (size < large_block_size) return nullptr;
  return take_in(window, [=](thread_heaps&) { return map_block(window, size, usual_alignment); });
}

void* resize_in_window(void* block, std::size_t size) noexcept {
  if (size < large_block_size || !slice_of(block).is_in_large_block()) return nullptr;
  return take_in(window_of(block), [=](thread_heaps&) { return resize_block(block, size); });
}

void free_in_window(void* block) noexcept {
  if (with_own_heaps([=](thread_heaps& own) { give(own, block); })) return;
  const runtime_section section;
  const std::lock_guard lock(locks::thread_list);  // It keeps fork out, as a record's lock would.
  const slice& home = slice_of(block);
  if (!home.is_slab()) return home.is_in_large_block() ? unmap_block(block) : arena::free(block);
  free_list alone(1);
  alone.push(block);
  give_to_slabs(home.window(), home.size_class(), alone);
}

std::size_t size_in_window(const void* block) noexcept {
  const slice& home = slice_of(block);
  if (const unsigned size_class = home.size_class(); size_class != uncached) {
    return size_of_class(size_class);
  }
  return home.is_in_large_block() ? mapped_size(block) : arena::usable_size(block);
}

}  // namespace numatype::detail
