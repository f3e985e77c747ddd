// The stacks that fibers were started on. Nothing tells us when a fiber ends, so a stack stays
// listed until another takes its addresses. That is harmless: an owner counts as a local only if
// its stack also holds the frame that asks.
//
// Nothing here takes a lock or calls malloc.
#pragma once

#include <atomic>

namespace numatype::detail {
namespace fiber_table {

/// Spares a program without fibers the calls below.
[[gnu::visibility("hidden")]] inline constinit std::atomic<bool> is_in_use = false;

bool holds(const void* address) noexcept;
bool holds_with_this_frame(const void* address) noexcept;

}  // namespace fiber_table

/// On any listed stack. What such an owner answers depends on which fiber is running.
inline bool is_on_fiber_stack(const void* address) noexcept {
  return fiber_table::is_in_use.load(std::memory_order_relaxed) && fiber_table::holds(address);
}

/// On the stack of the fiber that is running.
inline bool is_fiber_local(const void* address) noexcept {
  return fiber_table::is_in_use.load(std::memory_order_relaxed) &&
         fiber_table::holds_with_this_frame(address);
}

}  // namespace numatype::detail
