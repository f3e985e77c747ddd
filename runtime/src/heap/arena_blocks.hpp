// Takes blocks from mimalloc and gives them back. `own` is the caller's record, which it has
// locked.
#pragma once

#include <cstddef>

#include "base/shared_state.hpp"
#include "heap/thread_heaps.hpp"

namespace numatype::detail {

/// Null if the window cannot grow. `size` is that of a size class, or larger than all of them.
void* take_block(thread_heaps& own, slot window, std::size_t size) noexcept;

/// Adds up to `count` blocks to an empty list, in the order of their addresses.
void take_blocks(thread_heaps& own, slot window, unsigned size_class, std::size_t count,
                 free_list& list) noexcept;

/// `alignment` is at most `arena::alignment_limit`.
void* take_aligned_block(thread_heaps& own, slot window, std::size_t size,
                         std::size_t alignment) noexcept;

void give_block(thread_heaps& own, void* block, std::size_t size) noexcept;

/// The thread's heap in an arena. Null if memory is short.
arena::heap* heap_in(thread_heaps& own, std::size_t arena_index) noexcept;

/// For the end of the thread.
void close_heaps(thread_heaps& own) noexcept;

}  // namespace numatype::detail
