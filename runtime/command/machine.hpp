// What the command knows about the machine. The rest of it is mostly pure functions of this value.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace numatype::command {

struct machine_node {
  int id = 0;
  std::vector<int> cpus;
  std::vector<int> allowed_cpus;  // those that this process may run on
  std::uint64_t memory_bytes = 0;
  std::uint64_t free_bytes = 0;
  bool is_memory_allowed = false;
  std::vector<int> distances;  // to each of the machine's nodes, in their order

  [[nodiscard]] bool is_usable() const { return is_memory_allowed && !allowed_cpus.empty(); }
};

struct machine {
  std::vector<machine_node> nodes;

  /// The allowed CPUs, in the order in which `--affinity` hands them out.
  std::vector<int> sparse_cpus;
  std::vector<int> dense_cpus;

  std::optional<std::string> binding_error;  // why memory cannot be bound
  std::optional<bool> autonuma;              // empty if the kernel lacks it
  std::optional<std::string> huge_pages;     // the system's mode; empty if the kernel lacks them

  /// The ids of the nodes that pass a test.
  template <class Test>
  [[nodiscard]] std::vector<int> nodes_where(Test test) const {
    std::vector<int> ids;
    for (const machine_node& node : nodes)
      if (std::invoke(test, node)) ids.push_back(node.id);
    return ids;
  }

  [[nodiscard]] std::vector<int> usable_nodes() const {
    return nodes_where(&machine_node::is_usable);
  }
  [[nodiscard]] std::vector<int> memory_nodes() const {
    return nodes_where(&machine_node::is_memory_allowed);
  }
};

machine read_machine();

/// The physical node of each logical one, as a program started from here would have it.
std::vector<int> read_logical_map();

/// Whether NUMATYPE_STRICT is set.
bool is_strict();

}  // namespace numatype::command
