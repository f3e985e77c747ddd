// Fibers' stacks from before anything is placed. They wait here, so that a program that never
// places maps no table, and its guards stay on their shortest paths.
//
// `state_` is a lock that `release` never waits for, since it may run in a signal handler. If the
// lock is taken, it leaves the work to the holder.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>

#include "base/address_range.hpp"

namespace numatype::detail {

class early_stacks {
 public:
  using receiver = void(address_range stack);

  /// False if the stack cannot wait. The others have then been released.
  bool hold(address_range stack, receiver* receive) noexcept;

  /// Passes on the stacks that wait. No more will.
  void release(receiver* receive) noexcept;

 private:
  enum class state { open, locked, released };

  bool lock() noexcept;
  bool replace_overlapping(address_range stack) noexcept;
  void pass_on(receiver* receive) const noexcept;

  std::atomic<state> state_ = state::open;
  std::size_t count_ = 0;
  std::array<address_range, 1024> stacks_;
};

}  // namespace numatype::detail
