// For what keeps something on each physical node, and so depends on the node map.
#pragma once

#include <cstdint>

namespace numatype::detail {

/// A set of logical nodes.
using node_mask = std::uint32_t;

constexpr node_mask mask_of(int k) noexcept { return node_mask{1} << k; }

/// For each physical node in use that none of `covered` is on, its lowest logical node.
[[gnu::visibility("default")]] node_mask nodes_left_out(node_mask covered) noexcept;

/// `k`, if that is a candidate. Otherwise the lowest of those that are nearest to it.
[[gnu::visibility("default")]] int nearest_among(node_mask candidates, int k) noexcept;

struct map_watcher {
  /// Called at the end of each remap, on its thread, with none of the library's locks held.
  void (*notify)(map_watcher&) noexcept;

  // The library's own.
  map_watcher* next = nullptr;
  map_watcher** link_to_self = nullptr;
  int visitors = 0;
};

[[gnu::visibility("default")]] void watch_map(map_watcher& watcher) noexcept;

/// Waits for any call of `notify` to return.
[[gnu::visibility("default")]] void unwatch_map(map_watcher& watcher) noexcept;

}  // namespace numatype::detail
