// A depot holds a few lists of free blocks of one window and size class, for any thread to take.
// So a consumer's frees reach a producer in batches, and a thread that allocates little never needs
// a heap of mimalloc's. The caller holds the lock of its `thread_heaps`.
#pragma once

#include <optional>

#include "base/shared_state.hpp"

namespace numatype::detail {

inline constexpr unsigned depot_capacity = 16;

/// False if the depot is full.
bool deposit(slot window, unsigned size_class, free_list blocks) noexcept;

/// The newest list.
std::optional<free_list> withdraw(slot window, unsigned size_class) noexcept;

}  // namespace numatype::detail
