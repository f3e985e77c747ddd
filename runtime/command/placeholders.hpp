// What each instance of `--per-node` is told of itself, in its command and in its environment.
#pragma once

#include <string>

#include "machine.hpp"
#include "plan.hpp"

namespace numatype::command {

/// The values by name: node, index, cpus, cpu_count and memory_mib.
variables instance_values(const machine_node& node, std::size_t index);

/// The same, named as in the environment: NUMATYPE_NODE and so on.
variables as_environment(const variables& values);

/// Replaces each {name}, and arithmetic such as {8080+index}. Any other braces stay as they are.
std::string fill_in(const std::string& word, const variables& values);

}  // namespace numatype::command
