// A plain local that is lent is tracked, so that it answers alike for every thread.
#include <numatype/abi.hpp>

#include "base/shared_state.hpp"
#include "lifecycle/lifecycle.hpp"

using namespace numatype::detail;

namespace {

unsigned receipt_for(slot node) { return node + 1; }

unsigned lend_to_current_node(const void* local, std::size_t size) {
  // A result may have been built in its caller's memory, and then answers for itself.
  if (look_up(local) != defers) return 0;
  numatype_abi1_track(local, size, node_of_slot(this_thread.current));
  return receipt_for(this_thread.current);
}

}  // namespace

#pragma GCC visibility push(default)

void numatype_abi1_reclaim(const void* local, std::size_t size, unsigned receipt) noexcept {
  if (receipt != 0) numatype_abi1_untrack(local, size, node_of_slot(receipt - 1));
}

unsigned numatype_abi1_lend(const void* local, std::size_t size, unsigned earlier) noexcept {
  if (!is_placing() || earlier == receipt_for(this_thread.current)) return earlier;
  numatype_abi1_reclaim(local, size, earlier);
  // With no placed owner, the borrower's own scope or node still has the say.
  return this_thread.current != ordinary_slot ? lend_to_current_node(local, size) : 0;
}

unsigned numatype_abi1_lend_for_call(const void* local, std::size_t size,
                                     unsigned earlier) noexcept {
  numatype_abi1_reclaim(local, size, earlier);
  return is_placing() ? lend_to_current_node(local, size) : 0;
}

#pragma GCC visibility pop
