#pragma once

#include <cstddef>
#include <numatype/nodes.hpp>

namespace numatype {

struct remap_result {
  std::size_t moved_bytes = 0;   ///< Were on another physical node, and are now on the new one.
  std::size_t failed_bytes = 0;  ///< Are still on another physical node.
};

namespace detail {

/// False, with nothing changed, if this process may not use the memory of `physical`.
[[gnu::visibility("default")]] bool try_remap(int k, int physical, remap_result& result) noexcept;

}  // namespace detail

/// Moves logical node `k`, with its pages and its threads, to a physical node. Other threads may
/// go on using its memory, and no pointer changes.
inline remap_result remap(int k, int physical) {
  remap_result result;
  if (!detail::try_remap(detail::checked_logical_node("remap", k), physical, result)) {
    detail::reject("remap", physical, "is not a physical node whose memory this process may use");
  }
  return result;
}

}  // namespace numatype
