#include "heap/windows.hpp"

#include <array>
#include <atomic>
#include <cerrno>
#include <mutex>

#include "base/locks.hpp"
#include "base/settings.hpp"
#include "machine/machine.hpp"
#include "machine/memory_policy.hpp"

namespace numatype::detail {
namespace {

/// The kernel refuses a policy for a node that has left the cpuset, so part of the window has none.
constinit std::array<std::atomic<bool>, slot_count> awaits_node;

void report_absent_node(slot window) {
  message cause;
  cause.append("cannot bind memory to a node that is outside this process's cpuset.");
  static first_time first;
  if (window != interleaved_slot) {
    const int k = node_of_slot(window);
    cause.append(" Logical node %d is on physical node %d.", k, node_for_data(k));
  }
  degrade(first, cause, "Its new pages go to other nodes until that one is back.");
}

void bind_all(slot window) {
  awaits_node[window] = false;
  for_each_mapping(window, [window](address_range mapping) {
    if (!awaits_node[window]) bind_like(window, mapping);
  });
}

}  // namespace

page_policy policy_of(slot window) noexcept {
  if (window == interleaved_slot) return interleaving_over(process_usable_nodes());
  return binding_to(node_for_data(node_of_slot(window)), process_settings().policy);
}

bool bind_like(slot window, address_range range) noexcept {
  if (window == ordinary_slot || !binding_works()) return true;
  const int error = set_policy(range, policy_of(window));
  if (error == EINVAL) {
    awaits_node[window] = true;
    report_absent_node(window);
  } else if (error != 0 && error != ENOMEM) {
    report_bind_failure(error);
  }
  return error != ENOMEM;
}

bool touches_window(address_range range) noexcept {
  const std::uintptr_t begin = std::max(range.begin, process.reservation_begin);
  const std::uintptr_t end = std::min(range.end(), process.reservation_end);
  return begin < end && std::ranges::any_of(slices_of({begin, end - begin}), &slice::window);
}

int map_in(extent& part, address_range range, page_kind kind) noexcept {
  if (const int error = claim_addresses(range)) return error == EEXIST ? EEXIST : ENOMEM;
  prefer_pages(range, kind);
  // Writable last, because under mlockall that step brings the pages in.
  if (!bind_like(part.window, range) || make_writable(range) != 0) {
    release_addresses(range);
    return ENOMEM;
  }
  enter_in(part, range);
  return 0;
}

void enter_in(extent& part, address_range range) noexcept {
  for (slice& each : slices_of(range)) each.assign(part.window);
  part.mapped_end = std::max(part.mapped_end.load(), range.end());
}

void unmap(address_range range) noexcept {
  strike_out(range);
  // It fails if the process has all the mappings that it may. The addresses are then lost.
  if (release_addresses(range) != 0) discard_pages(range);
}

void strike_out(address_range range) noexcept {
  extent& part = extent_holding(range.begin);
  part.full_end = std::min(part.full_end, range.begin);
  for (slice& each : slices_of(range)) {
    each.use_for(slice::unmapped);
    each.set_size_class(uncached);
    each.assign(ordinary_slot);
  }
}

bool could_map(std::size_t size) noexcept {
  const address_range trial = reserve_addresses(size);
  if (trial.size == 0) return false;
  const bool granted = make_writable(trial) == 0;
  release_addresses(trial);
  return granted;
}

void rebind_window(int k, int physical) noexcept {
  const std::lock_guard lock(locks::windows);
  set_mapped_node(k, physical);
  bind_all(slot_of(k));
}

void repair_binding(slot window) noexcept {
  if (!awaits_node[window].load(std::memory_order_relaxed)) return;
  if (window != interleaved_slot && !may_use_memory_of(node_for_data(node_of_slot(window)))) return;
  const std::lock_guard lock(locks::windows);
  bind_all(window);
}

}  // namespace numatype::detail
