// Which logical node the calling thread runs on.
#pragma once

#include <numatype/nodes.hpp>

namespace numatype {
namespace detail {

struct thread_position {
  const volatile int* cpu;  ///< The kernel keeps it up to date.
  /// Each CPU's answer plus one, or 0 where the library must be asked.
  const unsigned char* node_by_cpu;
  unsigned arrival;  ///< How many threads had asked on its physical node before it first did.
};

[[gnu::visibility("default"),
  gnu::tls_model("initial-exec")]] extern __thread thread_position own_position;

[[gnu::visibility("default")]] int find_this_node() noexcept;

inline unsigned known_node_plus_one() noexcept {
  return __atomic_load_n(own_position.node_by_cpu + *own_position.cpu, __ATOMIC_RELAXED);
}

}  // namespace detail

/// The node that the thread was started on or has joined, while it runs there. Otherwise the lowest
/// logical node among those nearest to its CPU. It may be `node_count()` or more.
inline int this_node() noexcept {
  const unsigned known = detail::known_node_plus_one();
  return __builtin_expect(known != 0, 1) ? static_cast<int>(known - 1) : detail::find_this_node();
}

}  // namespace numatype
