#include "owner/threads/viewpoint.hpp"

#include <numatype/scope.hpp>
#include <utility>

#include "lifecycle/lifecycle.hpp"
#include "threads/thread_stack.hpp"

namespace numatype::detail {

slot answer_of_unplaced(const void* owner) noexcept {
  if (!this_thread.stack_is_known) look_up_stack();
  return is_null_or_on_stack(owner) ? defers : ordinary_slot;
}

int exchange_current_node(int k) noexcept {
  const slot wanted = k != ordinary && begin_placing() ? slot_of(k) : ordinary_slot;
  return node_of_slot(std::exchange(this_thread.current, wanted));
}

}  // namespace numatype::detail
