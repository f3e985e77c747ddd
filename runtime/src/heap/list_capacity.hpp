// How many blocks each of a thread's lists may hold. A long list is quick, but its blocks lie idle.
//
// While the process's lists are few, each has its usual capacity at once. After that a list starts
// small, and doubles only for as long as it often misses. One that runs both dry and full may
// outgrow the usual capacity, by 1 MiB for all of a thread's lists together.
#pragma once

#include <algorithm>
#include <cstddef>

#include "base/block_cache.hpp"
#include "heap/thread_heaps.hpp"

namespace numatype::detail {

constexpr std::size_t usual_capacity(unsigned size_class) noexcept {
  return std::clamp<std::size_t>(16384 / size_of_class(size_class), 4, 256);
}

enum class miss { empty, full };

/// Leaves the list with some capacity, and perhaps with more than it had.
void note_miss(thread_heaps& own, unsigned size_class, free_list& list, miss kind) noexcept;

/// The list has served another 256 blocks.
void note_hits(free_list& list) noexcept;

/// The list is empty.
void limit_capacity(thread_heaps& own, unsigned size_class, free_list& list,
                    std::size_t most) noexcept;

}  // namespace numatype::detail
