// Maps the parts of arenas that mimalloc commits, in whole granules. What it decommits is only
// marked as released, and goes back to the system later. It must commit whatever it uses again.
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/address_range.hpp"
#include "base/clock.hpp"
#include "heap/reservation.hpp"

namespace numatype::detail {

/// For mimalloc. False, with the cause in the thread's `mapping_error`, if it cannot be mapped.
bool commit_in_arena(address_range range) noexcept;
void decommit_in_arena(address_range range) noexcept;

/// For a mimalloc that will use the range again without a word: its pages go back now.
void discard_in_arena(address_range range) noexcept;

/// The same for one slice of an extent for slabs. Null if there is none. Hold `locks::windows`.
void* commit_slab(extent& part) noexcept;
void decommit_slab(extent& part, std::uintptr_t begin) noexcept;

std::size_t released_size() noexcept;

/// Goes on through the arenas from where it last stopped. True if it got to their end.
bool return_released(const time_allowance& time) noexcept;

/// For when addresses are short: also unmaps small holes.
void return_all_released() noexcept;

}  // namespace numatype::detail
