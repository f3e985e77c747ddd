// A window is the memory of one logical node: the mapped parts of its extents, all with one policy.
// Mappings and policies change only under `locks::windows`.
#pragma once

#include <algorithm>

#include "base/address_range.hpp"
#include "base/shared_state.hpp"
#include "heap/reservation.hpp"
#include "machine/mappings.hpp"
#include "machine/memory_policy.hpp"

namespace numatype::detail {

/// The window must not be the ordinary slot's.
page_policy policy_of(slot window) noexcept;

/// Gives a window's policy to the pages that are touched from now on. False only if the process has
/// all the mappings that it may.
bool bind_like(slot window, address_range range) noexcept;

bool touches_window(address_range range) noexcept;

/// Maps whole slices of an extent. Gives 0, EEXIST if something else is there, or ENOMEM. Hold the
/// lock, and then say what the slices are used for.
int map_in(extent& part, address_range range, page_kind kind) noexcept;

/// The same for slices that the kernel has mapped by moving or extending the window's own memory.
void enter_in(extent& part, address_range range) noexcept;

/// These undo the two above. Hold the lock.
void unmap(address_range range) noexcept;
void strike_out(address_range range) noexcept;

/// Whether the process could have `size` more bytes.
bool could_map(std::size_t size) noexcept;

/// Maps logical node `k` to another physical node, for the pages that are touched from now on.
void rebind_window(int k, int physical) noexcept;

/// Tries again to bind what was mapped while the window's node was outside the cpuset.
void repair_binding(slot window) noexcept;

/// These visit each run of mapped slices. Without the lock, a run may be gone by then.
template <class Visit>
void for_each_mapping_in(address_range range, Visit visit) {
  const auto all = slices_of(range);
  for (auto end = all.begin();;) {
    const auto begin = std::ranges::find_if(end, all.end(), &slice::is_mapped);
    if (begin == all.end()) return;
    end = std::ranges::find_if_not(begin + 1, all.end(), &slice::is_mapped);
    visit(address_range{range.begin + (begin - all.begin()) * slice_size,
                        (end - begin) * slice_size});
  }
}

template <class Visit>
void for_each_mapping(slot window, Visit visit) {
  for (const extent& part : extents()) {
    if (part.window != window) continue;
    for_each_mapping_in({part.range.begin, part.mapped_end - part.range.begin}, visit);
  }
}

}  // namespace numatype::detail
