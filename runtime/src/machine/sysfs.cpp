#include "machine/sysfs.hpp"

#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <bitset>
#include <cstdlib>
#include <cstring>
#include <memory>

namespace numatype::detail {
namespace {

/// Empty if it cannot be read. The C library's own functions are cancellation points.
malloc_string read_file(const message& path) {
  malloc_string text;
  const long file = syscall(SYS_openat, AT_FDCWD, path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return text;
  char part[2048];
  for (long size = sizeof part; size == sizeof part;) {
    size = syscall(SYS_read, file, part, sizeof part);
    if (size > 0) text.append(part, size);
  }
  syscall(SYS_close, file);
  return text;
}

malloc_string read_node_file(const char* folder, int node, const char* name) {
  return read_file(message().append("%s/node/node%d/%s", folder, node, name));
}

/// What follows a label and the blanks after it. Empty if there is no such label.
const char* value_of(std::string_view label, const malloc_string& text) {
  const std::size_t at = text.find(label);
  if (at == malloc_string::npos) return "";
  const char* value = &text[at + label.size()];
  return value + std::strspn(value, " \t");
}

/// The file has a line like "Node 0 MemTotal:  65536 kB".
std::uint64_t read_memory_bytes(const char* folder, int node) {
  const malloc_string text = read_node_file(folder, node, "meminfo");
  return std::strtoull(value_of("MemTotal:", text), nullptr, 10) * 1024;
}

malloc_vector<int> read_distances(const char* folder, int node, const id_list& nodes) {
  if (nodes.size() == 1) return {local_distance};
  const malloc_string text = read_node_file(folder, node, "distance");
  // The line starts with a space if there is no node 0.
  malloc_vector<int> distances = parse_ids(text.c_str() + std::strspn(text.c_str(), " "));
  if (distances.size() == nodes.size()) return distances;
  distances.clear();
  for (const int to : nodes) distances.push_back(to == node ? local_distance : remote_distance);
  return distances;
}

id_list read_siblings(const char* folder, int cpu) {
  return parse_ids(
      read_file(message().append("%s/cpu/cpu%d/topology/thread_siblings_list", folder, cpu)));
}

}  // namespace

malloc_vector<topology::node> read_nodes(const char* folder) {
  id_list ids = parse_ids(read_file(message().append("%s/node/online", folder)));
  std::erase_if(ids, [](int id) { return id >= node_id_limit; });

  malloc_vector<topology::node> nodes;
  std::bitset<cpu_id_limit> seen;  // Under numa=fake several nodes list one CPU.
  for (const int id : ids) {
    topology::node& node = nodes.emplace_back();
    node.id = id;
    node.memory_bytes = read_memory_bytes(folder, id);
    node.distances = read_distances(folder, id, ids);
    for (const int cpu : parse_ids(read_node_file(folder, id, "cpulist"))) {
      if (!seen[cpu]) node.cpus.push_back({.id = cpu, .core = cpu});
      seen[cpu] = true;
    }
  }
  return nodes;
}

id_list read_allowed_memory() {
  const malloc_string status = read_file(message().append("/proc/self/status"));
  return parse_ids(value_of("Mems_allowed_list:", status));
}

std::optional<int> read_node_of_device(const char* folder) {
  const std::unique_ptr<char, void (*)(void*)> real(realpath(folder, nullptr), std::free);
  for (malloc_string path = real ? real.get() : ""; !path.empty(); path.resize(path.rfind('/'))) {
    // The file says -1 for no node, which is no id.
    const id_list node = parse_ids(read_file(message().append("%s/numa_node", path.c_str())));
    if (!node.empty()) return node.front();
  }
  return std::nullopt;
}

topology with_cores(topology machine, const char* folder) {
  if (machine.is_made_up) return machine;
  for (topology::node& node : machine.nodes) {
    for (const topology::cpu& cpu : node.cpus) {
      if (!cpu.allowed || cpu.core != cpu.id) continue;
      const id_list siblings = read_siblings(folder, cpu.id);
      for (topology::cpu& other : node.cpus) {
        if (std::ranges::binary_search(siblings, other.id)) other.core = cpu.id;
      }
    }
  }
  return machine;
}

}  // namespace numatype::detail
