// The rules of malloc and operator new, for the allocations that the interposers do not finish.
#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <new>

#include "base/address_range.hpp"
#include "base/new_handler.hpp"
#include "base/quick_paths.hpp"
#include "base/runtime_section.hpp"
#include "base/shared_state.hpp"
#include "heap/heaps.hpp"
#include "heap/observer.hpp"
#include "heap/thread_heaps.hpp"
#include "heap/untouched_pages.hpp"

namespace numatype::detail {
namespace {

void* or_out_of_memory(void* block) {
  if (block == nullptr) errno = ENOMEM;
  return block;
}

void* allocate_slowly(std::size_t size, slot place) { return allocate_in_window(place, size, 1); }

/// Under an observer, `this_thread.caches` are not these.
block_cache* own_cache(slot place) {
  return own_heaps != nullptr && own_heaps->has_cache[place] ? own_heaps->caches[place] : &no_cache;
}

void* allocate_usual(std::size_t size, slot place) {
  if (observer != nullptr) return allocate_unobserved(size, place);
  return allocate_quickly<allocate_slowly>(size, place, this_thread.caches[place]);
}

void* observed(void* block, std::size_t size, contents held, const void* caller) {
  return observer != nullptr ? observer->allocated(block, size, held, caller) : block;
}

/// For a call that the interposers' quick path has not served.
void* allocate_for(const void* caller, std::size_t size, slot place) {
  if (observer == nullptr) return allocate_slowly(size, place);
  return observed(allocate_usual(size, place), size, contents::undefined, caller);
}

/// Blocks of a round size are usually aligned by themselves, and then nothing is wasted.
void* allocate_if_aligned(std::size_t size, slot place, std::size_t alignment) {
  // mimalloc 2 starts its pages of small blocks at a multiple of 128 only.
  const bool is_likely = alignment <= 128 || std::max(size, alignment) > 1024;
  if (!is_likely || std::max(size, alignment) > largest_cached_size) return nullptr;
  void* block = allocate_usual(round_up(std::max(size, alignment), alignment), place);
  if (address_of(block) % alignment == 0) return block;
  release_unobserved(block);
  return nullptr;
}

/// glibc grows a large block cheaply, so programs do it in small steps.
std::size_t with_room_to_grow(std::size_t size, std::size_t old_size) {
  return size > old_size && size > mebibyte ? std::max(size, old_size + old_size / 4) : size;
}

void* with_size(void* placed, std::size_t old_size, std::size_t size) {
  if (void* resized = resize_in_window(placed, size)) return resized;
  void* block = allocate_usual(size, window_of(placed));
  if (block == nullptr) return nullptr;
  copy_sparingly(block, placed, std::min(size, old_size));
  release_unobserved(placed);
  return block;
}

void* resize(void* placed, std::size_t size) {
  const std::size_t old_size = size_in_window(placed);
  if (size <= old_size && size >= old_size / 2) return placed;

  const std::size_t wish = with_room_to_grow(size, old_size);
  void* block = with_size(placed, old_size, wish);
  if (block == nullptr && wish != size) block = with_size(placed, old_size, size);
  return block == nullptr && size <= old_size ? placed : or_out_of_memory(block);
}

/// The same for a small block that stays small, as most that C code grows do.
void* resize_cached(void* placed, std::size_t old_size, std::size_t size) {
  if (size <= old_size && size >= old_size / 2) return placed;
  const slot window = slice_of(placed).window();
  void* block = allocate_quickly<allocate_slowly>(size, window, this_thread.caches[window]);
  if (block == nullptr) [[unlikely]]
    return size <= old_size ? placed : or_out_of_memory(nullptr);
  std::memcpy(block, placed, std::min(size, old_size));
  release_quickly(placed);
  return block;
}

void* allocate_cleared(slot place, std::size_t size) {
  // All of it, because an allocator's zeroing realloc clears only what lies beyond.
  if (size <= largest_cached_size) {
    void* block = or_out_of_memory(allocate_usual(size, place));
    return block != nullptr ? std::memset(block, 0, size_of_class(size_class_of(size))) : nullptr;
  }
  if (void* fresh = allocate_fresh(place, size)) return fresh;
  void* block = allocate_usual(size, place);
  if (block != nullptr) clear_sparingly(block, size_in_window(block));
  return or_out_of_memory(block);
}

}  // namespace

void* allocate_unobserved(std::size_t size, slot place) noexcept {
  return allocate_quickly<allocate_slowly>(size, place, own_cache(place));
}

void release_unobserved(void* placed) noexcept {
  if (!give_to_cache(placed, own_cache(window_of(placed)))) free_in_window(placed);
}

inline namespace abi2 {

void* allocate(std::size_t size, slot place) noexcept {
  return or_out_of_memory(allocate_for(__builtin_return_address(0), size, place));
}

void* allocate_aligned(slot place, std::size_t size, std::size_t alignment) noexcept {
  void* block = allocate_if_aligned(size, place, alignment);
  if (block == nullptr) block = or_out_of_memory(allocate_in_window(place, size, alignment));
  return observed(block, size, contents::undefined, __builtin_return_address(0));
}

void* allocate_zeroed(slot place, std::size_t count, std::size_t size) noexcept {
  std::size_t total = 0;
  if (__builtin_mul_overflow(count, size, &total)) return or_out_of_memory(nullptr);
  return observed(allocate_cleared(place, total), total, contents::defined,
                  __builtin_return_address(0));
}

void* reallocate(void* placed, std::size_t size) noexcept {
  placed = untagged(placed);
  if (size == 0) {
    release_quickly(placed);
    return nullptr;
  }
  if (observer == nullptr) {
    const unsigned size_class = slice_of(placed).size_class();
    return size_class != uncached && size <= largest_cached_size
               ? resize_cached(placed, size_of_class(size_class), size)
               : resize(placed, size);
  }
  const std::size_t old_size = observer->resizing(placed);
  const std::size_t kept_size = size_in_window(placed);
  void* block = resize(placed, size);
  clear_growth(block, kept_size, size);
  observer->allocated(block != nullptr ? block : placed, block != nullptr ? size : old_size,
                      contents::defined, __builtin_return_address(0));
  return block;
}

std::size_t usable_size(void* placed) noexcept { return size_in_window(untagged(placed)); }

void release(void* reserved) noexcept {
  if (window_of(reserved) == ordinary_slot) return process.next.free(reserved);
  if (observer == nullptr) return free_in_window(reserved);
  if (!observer->freeing(reserved)) release_unobserved(reserved);
}

void* new_on(std::size_t size, slot place, form kind) {
  if (const auto replacement = process.replaced[kind].allocate) {
    const current_slot_override on(place);
    return replacement(size);
  }
  return with_new_handler([=, caller = __builtin_return_address(0)] {
    if (place != ordinary_slot) return allocate_for(caller, size, place);
    const current_slot_override on(ordinary_slot);
    return std::malloc(std::max<std::size_t>(size, 1));
  });
}

void* aligned_new(std::size_t size, std::align_val_t alignment, form kind) {
  if (const auto replacement = process.replaced[kind].allocate_aligned) {
    return replacement(size, alignment);
  }
  return with_new_handler([=] {
    void* block = nullptr;
    const std::size_t boundary = std::max(static_cast<std::size_t>(alignment), sizeof(void*));
    return posix_memalign(&block, boundary, std::max<std::size_t>(size, 1)) == 0 ? block : nullptr;
  });
}

void* try_new(std::size_t size, void* (*throwing)(std::size_t)) noexcept {
  try {
    return throwing(size);
  } catch (...) {
    return nullptr;
  }
}

void* try_new(std::size_t size, std::align_val_t alignment,
              void* (*throwing)(std::size_t, std::align_val_t)) noexcept {
  try {
    return throwing(size, alignment);
  } catch (...) {
    return nullptr;
  }
}

}  // namespace abi2
}  // namespace numatype::detail
