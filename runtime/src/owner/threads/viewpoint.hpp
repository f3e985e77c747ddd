// The answers that depend on which thread asks, and what a thread passes on to those that work for
// it.
//
// Only its own thread reads or changes a viewpoint. While it is not the plain one, `stack_is_known`
// stays false, which sends every unplaced owner past the interposers' short cuts and to the
// library.
#pragma once

#include <array>

#include "base/address_range.hpp"
#include "base/shared_state.hpp"

namespace numatype::detail {

struct viewpoint {
  /// The node that the thread has joined: the answer of ordinary objects that are not statics.
  slot home = ordinary_slot;
  /// The stacks of the threads that it works for, the nearest first. Locals there defer.
  std::array<address_range, 4> lenders{};

  bool is_plain() const noexcept { return home == ordinary_slot && lenders.front().size == 0; }
  bool operator==(const viewpoint& other) const noexcept;
};

/// What one thread gives another to do.
struct errand {
  slot node = ordinary_slot;
  viewpoint view;
};

const viewpoint& own_viewpoint() noexcept;
void set_viewpoint(const viewpoint& view) noexcept;

/// An errand for `node`, in which the caller's locals defer as they do here.
errand errand_for(slot node) noexcept;
void take_on(const errand& work) noexcept;

/// The answer of an owner that is in no window and no tracked range.
slot answer_of_unplaced(const void* owner) noexcept;

}  // namespace numatype::detail
