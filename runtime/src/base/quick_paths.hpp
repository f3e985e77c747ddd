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
  if (cache != nullptr && size <= largest_cached_size) [[likely]] {
    free_list& list = (*cache)[size_class_of(size)];
    if (!list.is_empty() && --this_thread.countdown != 0) [[likely]]
      return list.pop();
  }
  return Fallback(size, place);
}

/// False if there is no cache, or it has no room.
[[gnu::always_inline]] inline bool give_to_cache(void* reserved, block_cache* cache) {
  if (cache == nullptr) [[unlikely]]
    return false;
  free_list& list = (*cache)[slice_of(reserved).size_class()];
  if (!list.has_room()) [[unlikely]]
    return false;
  list.push(reserved);
  return true;
}

[[gnu::always_inline]] inline void release_quickly(void* reserved) {
  if (!give_to_cache(reserved, this_thread.caches[slice_of(reserved).window()])) release(reserved);
}

}  // namespace numatype::detail
