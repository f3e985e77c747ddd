#pragma once

#include <numa.h>
#include <sched.h>

namespace cost {

/// The node that the other allocators bind to. From the first call on, a failed bind is fatal.
inline int peer_node() {
  static const int node = [] {
    numa_exit_on_error = 1;
    return numa_node_of_cpu(sched_getcpu());
  }();
  return node;
}

}  // namespace cost
