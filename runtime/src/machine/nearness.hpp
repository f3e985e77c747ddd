// Which logical nodes are near each other, and near a physical node, as the map now stands. Under
// `numatype profile --nodes`, the modelled machine answers. Nothing here allocates or takes a lock.
#pragma once

#include <numatype/detail/map_watcher.hpp>

namespace numatype::detail {

/// The lowest logical node among those nearest to a physical one. 0 if there is no such node.
int logical_node_near(int physical) noexcept;

}  // namespace numatype::detail
