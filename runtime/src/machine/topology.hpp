// A machine as a value, and the placement policies that are pure functions of it.
// Every id is the kernel's own, and ids may have gaps.
#pragma once

#include <cstdint>
#include <numatype/threads.hpp>

#include "base/malloc_vector.hpp"
#include "machine/id_list.hpp"

namespace numatype::detail {

inline constexpr int local_distance = 10;
inline constexpr int remote_distance = 20;

struct topology {
  struct cpu {
    int id = 0;
    int core = 0;         ///< The same for all hardware threads of one core.
    bool allowed = true;  ///< Whether this process may run there.
  };

  struct node {
    int id = 0;
    std::uint64_t memory_bytes = 0;
    bool memory_allowed = true;    ///< False if it has no memory, or none for this process.
    malloc_vector<cpu> cpus;       ///< By id. Empty for a memory-only node.
    malloc_vector<int> distances;  ///< To each of `nodes`, in their order.
  };

  malloc_vector<node> nodes;  ///< By id. Never empty.

  /// A made-up machine keeps the nodes and CPUs that were described. Its threads must still stay on
  /// the CPUs that the process really has, so `cpus_near` and `cpu_order` give only those of their
  /// answer that are among `real_cpus`, or else all of `real_cpus`.
  bool is_made_up = false;
  id_list real_cpus;  ///< Sorted. Empty for no such limit.
};

const topology::node* find_node(const topology& machine, int id);
const topology::node* find_node_of_cpu(const topology& machine, int cpu);

/// Between two nodes, by their ids. All are equally far from one that does not exist.
int distance(const topology& machine, int from, int to);

/// Whether the CPUs of `here` are as near to a node as those that `cpus_near` gives.
bool runs_threads_of(const topology& machine, const topology::node& here, int node_id);

/// The nodes whose memory this process may use.
id_list memory_nodes(const topology& machine);

/// The nodes that have both CPUs and memory for this process. If there is none, the memory nearest
/// to its CPUs. Never empty.
id_list usable_nodes(const topology& machine);

/// The allowed CPUs of a node; if it has none, those of the nearest nodes that do.
id_list cpus_near(const topology& machine, int node_id);

/// Every allowed CPU, in the order in which threads are given them.
id_list cpu_order(const topology& machine, spread order);

}  // namespace numatype::detail
