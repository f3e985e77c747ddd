// The process's one side table.
#pragma once

#include <optional>

#include "base/address_range.hpp"
#include "base/shared_state.hpp"
#include "owner/side_table.hpp"

namespace numatype::detail {

/// It has no use for 0, so it holds each slot plus one.
[[gnu::visibility("hidden")]] inline constinit side_table tracked(process.filter);

/// That of the innermost tracked range that holds the address.
inline std::optional<slot> tracked_slot(std::uintptr_t address) noexcept {
  const unsigned answer = process.filter.suspicion(address) != 0 ? tracked.find(address) : 0;
  return answer != 0 ? std::optional(answer - 1) : std::nullopt;
}

template <class Visit>
void for_each_tracked_range(Visit visit) {
  const auto call = [](side_table::range each, void* context) {
    (*static_cast<Visit*>(context))(address_range{each.begin, each.size}, slot{each.answer - 1});
  };
  tracked.for_each(call, &visit);
}

}  // namespace numatype::detail
