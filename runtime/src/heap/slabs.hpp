// A *slab* is a slice of small blocks of one size, which all threads share under a lock.
//
// A heap of mimalloc's belongs to one thread, and costs some 100 KiB of half-used pages. Many
// threads on many nodes would need hundreds. So a thread takes its first few megabytes in a window
// from slabs. The caller holds the lock of its `thread_heaps`.
#pragma once

#include <cstddef>

#include "base/shared_state.hpp"

namespace numatype::detail {

enum class slab_choice { only_open_ones, new_ones_too };

/// Adds up to `count` blocks to an empty list.
void take_from_slabs(slot window, unsigned size_class, std::size_t count, slab_choice choice,
                     free_list& list) noexcept;

/// Empties a list whose blocks are all in slabs of one window and size class.
void give_to_slabs(slot window, unsigned size_class, free_list& blocks) noexcept;

}  // namespace numatype::detail
