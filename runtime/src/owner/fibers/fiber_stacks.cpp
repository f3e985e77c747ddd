#include "owner/fibers/fiber_stacks.hpp"

#include <numatype/abi.hpp>

#include "base/runtime_section.hpp"
#include "base/settings.hpp"
#include "base/shared_state.hpp"
#include "heap/reservation.hpp"
#include "lifecycle/lifecycle.hpp"
#include "owner/fibers/early_stacks.hpp"
#include "owner/side_table.hpp"
#include "threads/thread_stack.hpp"

namespace numatype::detail {
namespace {

constinit side_table stacks(process.filter);

/// A size beyond this is a mistake, or stands for "unknown". The frames are at the top.
constexpr std::size_t largest_stack = gibibyte;

void report_full_table() {
  message cause;
  cause.append("there is no memory left for the table of fibers' stacks.");
  static first_time first;
  degrade(first, cause, "What is built in a fiber's locals may not be placed.");
}

void enter_in_table(address_range stack) {
  if (window_of(stack.pointer()) != ordinary_slot) note_in_slices(stack);
  // A stack that is a local of the running fiber must not displace that fiber's.
  if (is_fiber_local(reinterpret_cast<const void*>(stack.end() - 1))) return;
  fiber_table::is_in_use.store(true, std::memory_order_relaxed);
  const side_table::range added{stack.begin, stack.size, 1};
  stacks.erase_around(added);
  const bool failed = stacks.insert(added) == side_table::insertion::out_of_memory;
  if (failed && is_placing()) report_full_table();
}

constinit early_stacks early;

const placing_hook enter_early_stacks([] { early.release(enter_in_table); });

void add_fiber_stack(address_range stack) {
  if (stack.size > largest_stack) stack = {stack.end() - largest_stack, largest_stack};
  if (stack.size == 0 || stack.end() < stack.begin || !can_place()) return;
  const runtime_section section;
  if (!early.hold(stack, enter_in_table)) enter_in_table(stack);
}

}  // namespace

bool fiber_table::holds(const void* address) noexcept {
  return process.filter.suspicion(address_of(address)) != 0 &&
         stacks.find(address_of(address)) != 0;
}

bool fiber_table::holds_with_this_frame(const void* address) noexcept {
  const void* frame = __builtin_frame_address(0);
  // A thread's own stack may lie where a fiber's once did, beside things that are no locals.
  if (!this_thread.stack_is_known) look_up_stack();
  if (is_null_or_on_stack(frame) && !is_null_or_on_stack(address)) return false;
  return stacks.holds_both(address_of(address), address_of(frame));
}

}  // namespace numatype::detail

[[gnu::visibility("default")]] void numatype_abi1_fiber_stack(void* top,
                                                              std::size_t size) noexcept {
  using namespace numatype::detail;
  add_fiber_stack({address_of(top) - size, size});
}
