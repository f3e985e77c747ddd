#pragma once

#include <numatype/nodes.hpp>

namespace numatype {
namespace detail {

/// Makes `k` the thread's current node, and returns the one that was.
[[gnu::visibility("default")]] int exchange_current_node(int k) noexcept;

}  // namespace detail

/// While it lives, the allocations of this thread that have no other owner go to node `k`.
/// It must be a local variable, and must not span a `co_await`.
class scope {
 public:
  [[nodiscard]] explicit scope(int k)
      : outer_(detail::exchange_current_node(detail::checked_placement("scope", k))) {}
  ~scope() { detail::exchange_current_node(outer_); }

  scope(const scope&) = delete;
  scope& operator=(const scope&) = delete;

 private:
  int outer_;
};

}  // namespace numatype
