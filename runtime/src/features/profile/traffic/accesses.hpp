// The model of caches, fed by the loads and stores of a PROFILE build.
#pragma once

#include <atomic>
#include <numatype/abi.hpp>

#include "features/profile/block_table.hpp"

namespace numatype::detail::profiling {

/// True from when the first code that was built with PROFILE is loaded.
[[gnu::visibility("hidden")]] inline constinit std::atomic<bool> is_tracing = false;

inline constexpr std::size_t line_size = std::size_t{1} << traced_line_shift;

inline bool is_traced_line(std::uintptr_t address) noexcept {
  return (address >> traced_line_shift) * traced_line_factor < traced_line_bound;
}

/// Visits the traced lines that begin in the range, so that a line has only one block.
template <class Visit>
void for_each_traced_line(address_range range, Visit visit) {
  for (std::uintptr_t line = round_up(range.begin, line_size); line < range.end();
       line += line_size) {
    if (is_traced_line(line)) visit(line);
  }
}

/// Returns whether the new block has a traced line.
bool note_allocation(address_range added, bool is_mapping) noexcept;

}  // namespace numatype::detail::profiling
