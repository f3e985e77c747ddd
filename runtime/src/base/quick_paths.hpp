// Allocating from a thread's caches and freeing to them, with no lock and no call.
#pragma once

#include <cstddef>

#include "base/shared_state.hpp"

namespace numatype::detail {

using allocation_function = void*(std::size_t size, slot place);

/// From the thread's cache for `place`, if that is all it takes.
template <allocation_function Fallback>
[[gnu::always_inline]] inline void* allocate_quickly(std::size_t size, slot place,
                                                     block_cache* cache) {
  if (size <= largest_cached_size) [[likely]] {
    if (void* block = list_for(*cache, size).pop_unless_due()) [[likely]]
      return block;
  }
  return Fallback(size, place);
}

/// False if it has no room.
[[gnu::always_inline]] inline bool give_to_cache(void* reserved, block_cache* cache) {
  free_list& list = (*cache)[slice_of(reserved).size_class()];
  if (!list.has_room()) [[unlikely]]
    return false;
  list.push(reserved);
  return true;
}

[[gnu::always_inline]] inline void release_quickly(void* reserved) {
  reserved = untagged(reserved);
  const slot guess = this_thread.latest_freed;
  block_cache* cache = this_thread.caches[guess];
  if (const slot window = slice_of(reserved).window(); window != guess) [[unlikely]] {
    this_thread.latest_freed = window;
    cache = this_thread.caches[window];
  }
  if (!give_to_cache(reserved, cache)) release(reserved);
}

}  // namespace numatype::detail
