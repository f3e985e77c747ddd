// The kernel's view of the machine. libnuma reads the same files, but complains on standard error
// where they are missing.
#pragma once

#include <optional>

#include "machine/topology.hpp"

namespace numatype::detail {

inline constexpr char system_folder[] = "/sys/devices/system";

/// Reads three files for each node, and none for a CPU: each counts as a core of its own. All CPUs
/// and all memory count as allowed. Empty if `folder` shows no nodes.
malloc_vector<topology::node> read_nodes(const char* folder = system_folder);

/// The nodes whose memory the cpuset allows, as /proc shows them. Empty if it does not.
id_list read_allowed_memory();

/// The physical node of the device whose folder that is, or of the nearest above it that has one.
std::optional<int> read_node_of_device(const char* folder);

/// Finds which allowed CPUs share a core, from one file for each core. A CPU whose file cannot be
/// read is left as it is, and so is a machine that is made up.
topology with_cores(topology machine, const char* folder = system_folder);

}  // namespace numatype::detail
