// How a striped array is cut into one part for each node.
#pragma once

#include <cstddef>
#include <numatype/nodes.hpp>

namespace numatype {

struct index_range {
  std::size_t begin, end;
};

namespace detail {

[[gnu::visibility("default")]] index_range stripe_of(std::size_t count, int k) noexcept;

[[gnu::visibility("default")]] void* allocate_striped(std::size_t count, std::size_t element_size,
                                                      std::size_t alignment);
[[gnu::visibility("default")]] void free_striped(void* storage, std::size_t count,
                                                 std::size_t element_size,
                                                 std::size_t alignment) noexcept;

}  // namespace detail

/// The elements that logical node `k` holds, where `count` were allocated with `striped`. Empty
/// from `node_count()` on.
inline index_range stripe(std::size_t count, int k) {
  return detail::stripe_of(count, detail::checked_logical_node("stripe", k));
}

}  // namespace numatype
