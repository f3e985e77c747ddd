// Sees blocks come and go: the placed ones as the heap's observer, and the ordinary ones by
// standing in for the next allocator.
#pragma once

#include <cstddef>

#include "features/profile/block_table.hpp"
#include "features/profile/late_frees.hpp"

namespace numatype::detail::profiling {

/// False if there is no memory for the tables.
bool watch_allocations() noexcept;

/// Takes a block out of the tables, though not out of the levels.
void forget_block(const block& ended) noexcept;

/// Really frees them.
void finish_frees(late_frees& kept) noexcept;

/// A pointer that a block's last user left in it would lead a scan astray. `size` is whole words.
inline void clear_small(void* begin, std::size_t size) noexcept {
  auto* const words = static_cast<volatile std::uintptr_t*>(begin);
#pragma clang loop unroll(disable)
  for (std::size_t i = size / sizeof *words; i > 0;) words[--i] = 0;
}

}  // namespace numatype::detail::profiling
