// A depot holds a few lists of free blocks of one window and size class, for any thread to take.
// So a consumer's frees reach a producer in batches. The caller holds the lock of its
// `thread_heaps`.
#pragma once

#include "base/shared_state.hpp"

namespace numatype::detail {

inline constexpr unsigned depot_capacity = 16;

/// False if the depot is full.
bool deposit(slot window, unsigned size_class, free_list blocks) noexcept;

/// Fills an empty list from the newest one, as far as it has room.
void withdraw(slot window, unsigned size_class, free_list& list) noexcept;

}  // namespace numatype::detail
