#pragma once

#include <numatype/nodes.hpp>

namespace numatype {
namespace detail {

/// Makes `k` the thread's current node, until `close_scope` is given the result.
[[gnu::visibility("default")]] unsigned open_scope(int k, bool is_for_object) noexcept;
[[gnu::visibility("default")]] void close_scope(unsigned token) noexcept;

/// The node of an object that is being made. Threads that it starts do inherit this scope.
struct for_object_on {
  int k;
};

}  // namespace detail

/// While it lives, the allocations of this thread that have no other owner go to node `k`.
/// It must be a local variable, and must not span a `co_await`.
class scope {
 public:
  [[nodiscard]] explicit scope(int k)
      : outer_(detail::open_scope(detail::checked_placement("scope", k), false)) {}
  [[nodiscard]] explicit scope(detail::for_object_on node)
      : outer_(detail::open_scope(node.k, true)) {}
  ~scope() { detail::close_scope(outer_); }

  scope(const scope&) = delete;
  scope& operator=(const scope&) = delete;

 private:
  unsigned outer_;
};

}  // namespace numatype
