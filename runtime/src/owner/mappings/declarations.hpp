// Every live `placed_range`, and the policies that they hide. `declared_pages` shows only the
// youngest over each page; this list says what comes back when that one ends.
//
// Hold `locks::mappings`. A change needs `locks::mapping_records` as well.
#pragma once

#include <cstdint>

#include "base/address_range.hpp"
#include "base/shared_state.hpp"
#include "machine/memory_policy.hpp"

namespace numatype::detail {

/// One `placed_range` has several, once the program has unmapped or moved a part of it.
struct declaration {
  address_range range;
  std::uint64_t ticket = 0;  ///< Whose it is. With 0, it is only there to hold `policy`.
  slot place = ordinary_slot;
  page_policy policy;  ///< The program's own, from before any `placed_range`.
};

/// Adds the youngest. False if memory is short.
bool add_declaration(const declaration& added) noexcept;

/// Takes out one of a ticket's declarations, and gives its range. Empty if none is left.
address_range remove_declaration(std::uint64_t ticket) noexcept;

/// The youngest declaration over the first page of `range`, cut to where it stops being that. Where
/// there is none, one with no ticket and the default policy.
declaration first_declaration(address_range range) noexcept;

void erase_declarations(address_range range) noexcept;

/// Follows `mremap`. `to` has no declarations outside `from`, and is at least as long.
void move_declarations(address_range from, address_range to) noexcept;

}  // namespace numatype::detail
