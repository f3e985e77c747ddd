#include "owner/fibers/early_stacks.hpp"

#include <sched.h>

#include <algorithm>
#include <span>

namespace numatype::detail {

bool early_stacks::hold(address_range stack, receiver* receive) noexcept {
  if (!lock()) {
    release(receive);
    return false;
  }
  const bool fits = replace_overlapping(stack);
  state expected = state::locked;
  if (!state_.compare_exchange_strong(expected, fits ? state::open : state::released) || !fits) {
    pass_on(receive);
  }
  return fits;
}

void early_stacks::release(receiver* receive) noexcept {
  if (state_ != state::released && state_.exchange(state::released) == state::open) {
    pass_on(receive);
  }
}

/// Gives up in the end: the holder may be a thread that `fork` has left behind.
bool early_stacks::lock() noexcept {
  constexpr int most_tries = 10'000;
  for (int i = 0; i < most_tries && state_ != state::released; ++i) {
    state expected = state::open;
    if (state_.compare_exchange_strong(expected, state::locked)) return true;
    sched_yield();
  }
  return false;
}

bool early_stacks::replace_overlapping(address_range stack) noexcept {
  // A stack that is a local of the running fiber must not displace that fiber's.
  const auto frame = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  const auto is_displaced = [&](address_range other) {
    return other.begin < stack.end() && stack.begin < other.end() && !other.contains(frame);
  };
  count_ -= std::ranges::remove_if(std::span(stacks_).first(count_), is_displaced).size();
  if (count_ == stacks_.size()) return false;
  stacks_[count_++] = stack;
  return true;
}

/// Youngest first, so that a fiber's stack comes after those that are its locals.
void early_stacks::pass_on(receiver* receive) const noexcept {
  for (std::size_t index = count_; index-- > 0;) receive(stacks_[index]);
}

}  // namespace numatype::detail
