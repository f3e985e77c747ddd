// What mapping, unmapping and moving pages do to their records. Hold `locks::mappings`.
#pragma once

#include "base/address_range.hpp"
#include "base/shared_state.hpp"

namespace numatype::detail {

/// Binds a new mapping and records it, if it is to be placed and can be. Either way it replaces any
/// stale record, of a mapping that a bare system call has ended.
void record_mapping(address_range pages, slot place) noexcept;

void forget_pages(address_range pages) noexcept;

/// The two begin at one address, or do not overlap. Pages that are added go with the last old one.
void move_records(address_range from, address_range to) noexcept;

/// For a second view, or for what stays behind. `to` is at least as long, and does not overlap.
void copy_owned_pages(address_range from, address_range to) noexcept;

}  // namespace numatype::detail
