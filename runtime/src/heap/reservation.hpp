// The reservation is a range of addresses that is chosen at start-up, and not mapped. It lies where
// neither the kernel nor any allocator that we know of puts things, but nothing keeps them out:
// only its table of slices says what is ours. Extents are cut from its front, and never given back.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <span>

#include "base/address_range.hpp"
#include "base/shared_state.hpp"

namespace numatype::detail {

/// Extents start and end at multiples of this, as mimalloc's arenas must.
inline constexpr std::size_t extent_alignment = 32 * mebibyte;
inline constexpr std::size_t extent_limit = 512;

/// Arenas are mapped and unmapped in multiples of this, which is the smallest size of a huge page.
inline constexpr std::size_t granule_size = 2 * mebibyte;

enum class extent_use { arena, slabs, large_blocks };

struct extent {
  address_range range;
  slot window = ordinary_slot;  ///< The ordinary slot has mimalloc's own tables.
  extent_use use = extent_use::arena;
  std::atomic<std::uintptr_t> mapped_end = 0;  ///< Nothing beyond it has ever been mapped.
  std::uintptr_t full_end = 0;                 ///< All before it is in use. Needs `locks::windows`.
};

/// Call at start-up. It maps nothing.
void choose_reservation() noexcept;

/// Call before the rest. False if not even the first page of the table can be mapped.
bool open_reservation() noexcept;

/// All that the reservation may grow to: 16 TiB on most machines.
std::size_t reservation_limit() noexcept;

/// An address that answers with `window`, and holds no memory.
const void* token_owner(slot window) noexcept;

/// Null if the reservation is used up, or its table cannot grow. Hold `locks::windows`.
extent* add_extent(slot window, extent_use use, std::size_t size) noexcept;

/// All extents so far, oldest first.
std::span<extent> extents() noexcept;

/// The address must be in one.
extent& extent_holding(std::uintptr_t address) noexcept;

/// The slices that a range in the reservation touches.
inline std::span<slice> slices_of(address_range range) noexcept {
  return {&slice_of(range.pointer()),
          round_up(range.begin % slice_size + range.size, slice_size) / slice_size};
}

/// Makes the guards ask the library about a range that begins in a window.
inline void note_in_slices(address_range range) noexcept {
  const std::size_t begin = reservation_offset(range.pointer());
  const std::size_t end = std::min(begin + range.size, reservation_size());
  for (auto index = begin >> slice_shift; index << slice_shift < end; ++index) {
    process.slices[index].note_tracked_range();
  }
}

}  // namespace numatype::detail
