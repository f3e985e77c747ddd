// Moves pages that exist to where their policy now says. Call these in a `runtime_section`, without
// `locks::mappings`.
#pragma once

#include <numatype/remap.hpp>

#include "base/address_range.hpp"
#include "base/shared_state.hpp"

namespace numatype::detail {

/// These two add to `result`.
void move_window_pages(address_range range, int physical, remap_result& result) noexcept;
void move_mapping_pages(address_range range, slot place, remap_result& result) noexcept;

/// Moves the pages of every placed mapping in a range.
void settle_mapping_pages(address_range range) noexcept;

}  // namespace numatype::detail
