// The map from logical to physical nodes, and libnuma's own interface.
#pragma once

#include <numa.h>
#include <numaif.h>

#include <numatype/nodes.hpp>
#include <numatype/remap.hpp>

namespace numatype::detail {

[[gnu::visibility("default")]] int node_of_page(const void* address) noexcept;

}  // namespace numatype::detail

/// The physical node of the page at `address`, or -1 if it is not mapped or the kernel won't say.
inline int get_numa_node_id(const void* address) noexcept {
  return numatype::detail::node_of_page(address);
}

/// NUMATyping's name for `numatype::physical_node`.
inline unsigned numa_node_map(unsigned k) {
  return static_cast<unsigned>(numatype::physical_node(static_cast<int>(k)));
}
