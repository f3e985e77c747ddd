// This process's topology and node map. Memory and threads share them.
//
// Once `read_machine` has run, no function here but `process_cpu_order` allocates, opens a file,
// takes a lock or is a cancellation point: they are called inside malloc and signal handlers.
// Before that, the first call reads the machine itself.
#pragma once

#include "machine/topology.hpp"

namespace numatype::detail {

/// Call at start-up. A bad NUMA_NODE_MAP stops the program.
void read_machine() noexcept;

/// Its CPUs' cores are not filled in.
const topology& process_topology() noexcept;

/// `usable_nodes` of that topology. There may be more of them than there are logical nodes.
const id_list& process_usable_nodes() noexcept;

/// Every allowed CPU, in the order in which threads are given them. The first call reads the cores,
/// and keeps them, so it needs a `runtime_section`.
id_list process_cpu_order(spread order);

/// Whether that topology has the node, and the cpuset as it is now allows its memory. Where the
/// kernel will not say, the answer is that of start-up.
bool may_use_memory_of(int physical) noexcept;

/// `mapped_node` in numatype/nodes.hpp reads what this writes.
void set_mapped_node(int k, int physical) noexcept;

/// Where logical node k's memory is: with its threads, unless the policy is `remote`.
int node_for_data(int k) noexcept;

/// Has `node_count` answer for the machine that the profiler models. Call at start-up.
void pretend_node_count(int count) noexcept;
bool is_node_count_pretended() noexcept;

/// Whether the kernel lets this process bind memory. If not, the first call says why.
bool binding_works() noexcept;

/// Says once that a call to bind memory failed with this errno value.
void report_bind_failure(int error) noexcept;

}  // namespace numatype::detail
