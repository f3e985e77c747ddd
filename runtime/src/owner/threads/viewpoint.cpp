#include "owner/threads/viewpoint.hpp"

#include <algorithm>
#include <atomic>

#include "lifecycle/diversions/loaded_objects.hpp"
#include "threads/thread_stack.hpp"

namespace numatype::detail {
namespace {

constinit thread_local viewpoint own{};

bool is_static(const void* owner) {
  return is_in_loaded_object(address_of(owner)) || thread_locals().contains(address_of(owner));
}

}  // namespace

bool viewpoint::operator==(const viewpoint& other) const noexcept {
  return home == other.home && std::ranges::equal(lenders, other.lenders, {}, &address_range::begin,
                                                  &address_range::begin);
}

const viewpoint& own_viewpoint() noexcept { return own; }

void set_viewpoint(const viewpoint& view) noexcept {
  if (view == own) return;
  own = view;
  // In this order, because a signal handler may ask at any point.
  std::atomic_signal_fence(std::memory_order_seq_cst);
  this_thread.stack_is_known = false;
  this_thread.answers = {};
}

errand errand_for(slot node) noexcept {
  errand work{node, {.home = own.home}};
  if (node == ordinary_slot) return work;
  look_up_stack();
  work.view.lenders.front() = {this_thread.stack_begin, this_thread.stack_size};
  std::copy(own.lenders.begin(), own.lenders.end() - 1, work.view.lenders.begin() + 1);
  return work;
}

void take_on(const errand& work) noexcept {
  set_viewpoint(work.view);
  this_thread.current = work.node;
}

slot answer_of_unplaced(const void* owner) noexcept {
  if (!this_thread.stack_is_known) {
    look_up_stack();
    this_thread.stack_is_known = own.is_plain();
  }
  if (is_null_or_on_stack(owner)) return defers;
  if (this_thread.stack_is_known) return ordinary_slot;
  const auto holds_owner = [&](address_range stack) { return stack.contains(address_of(owner)); };
  if (std::ranges::any_of(own.lenders, holds_owner)) return defers;
  return own.home == ordinary_slot || is_static(owner) ? ordinary_slot : own.home;
}

}  // namespace numatype::detail
