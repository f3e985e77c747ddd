// Fills and empties a thread's caches. `own` is the caller's record, which it has locked.
#pragma once

#include "base/shared_state.hpp"
#include "heap/thread_heaps.hpp"

namespace numatype::detail {

/// Null if memory is short.
void* take_cached(thread_heaps& own, slot window, unsigned size_class) noexcept;
void give_cached(thread_heaps& own, slot window, unsigned size_class, void* block) noexcept;

/// These give blocks back to their source, as each one keeps a whole slice in memory.
void empty_caches(thread_heaps& own) noexcept;
void empty_depots(thread_heaps& own) noexcept;

/// For the end of the thread: leaves its blocks to others.
void close_caches(thread_heaps& own) noexcept;

}  // namespace numatype::detail
