#include "machine/topology.hpp"

#include <algorithm>
#include <climits>
#include <cstddef>
#include <tuple>
#include <utility>

namespace numatype::detail {
namespace {

using node = topology::node;

bool has_cpus(const node& candidate) {
  return std::any_of(candidate.cpus.begin(), candidate.cpus.end(),
                     [](const topology::cpu& cpu) { return cpu.allowed; });
}

bool has_memory(const node& candidate) { return candidate.memory_allowed; }

template <class Predicate>
id_list nodes_where(const topology& machine, Predicate wanted) {
  id_list ids;
  for (const node& candidate : machine.nodes) {
    if (wanted(candidate)) ids.push_back(candidate.id);
  }
  return ids;
}

/// Those of the wanted nodes that are closest to `origin`, which may be `origin` itself.
template <class Predicate>
id_list nearest(const topology& machine, const node& origin, Predicate wanted) {
  if (wanted(origin)) return {origin.id};
  const auto away = [&](const node& to) { return distance(machine, origin.id, to.id); };
  int least = INT_MAX;
  for (const node& candidate : machine.nodes) {
    if (wanted(candidate)) least = std::min(least, away(candidate));
  }
  return nodes_where(machine, [&](const node& to) { return wanted(to) && away(to) == least; });
}

id_list keep_real(const topology& machine, id_list cpus) {
  if (machine.real_cpus.empty()) return cpus;
  std::erase_if(cpus, [&](int cpu) { return !std::ranges::binary_search(machine.real_cpus, cpu); });
  return cpus.empty() ? machine.real_cpus : cpus;
}

struct seat {
  int cpu;
  int node;
  int core;    ///< Counted from 0 in each node.
  int thread;  ///< Counted from 0 in each core.
};

void add_seats(const node& home, malloc_vector<seat>& seats) {
  id_list cores;
  id_list threads_seen;
  for (const topology::cpu& cpu : home.cpus) {
    if (!cpu.allowed) continue;
    const int core = std::find(cores.begin(), cores.end(), cpu.core) - cores.begin();
    if (core == std::ssize(cores)) {
      cores.push_back(cpu.core);
      threads_seen.push_back(0);
    }
    seats.push_back({cpu.id, home.id, core, threads_seen[core]++});
  }
}

}  // namespace

const node* find_node(const topology& machine, int id) {
  for (const node& candidate : machine.nodes) {
    if (candidate.id == id) return &candidate;
  }
  return nullptr;
}

const node* find_node_of_cpu(const topology& machine, int cpu) {
  for (const node& candidate : machine.nodes) {
    if (std::ranges::binary_search(candidate.cpus, cpu, {}, &topology::cpu::id)) return &candidate;
  }
  return nullptr;
}

int distance(const topology& machine, int from, int to) {
  const node* origin = find_node(machine, from);
  const node* target = find_node(machine, to);
  if (origin == nullptr || target == nullptr) return remote_distance;
  return origin->distances[target - machine.nodes.data()];
}

bool runs_threads_of(const topology& machine, const node& here, int node_id) {
  if (here.id == node_id) return true;
  const int away = distance(machine, node_id, here.id);
  return std::ranges::none_of(machine.nodes, [&](const node& other) {
    return has_cpus(other) && (other.id == node_id || distance(machine, node_id, other.id) < away);
  });
}

id_list memory_nodes(const topology& machine) { return nodes_where(machine, has_memory); }

id_list usable_nodes(const topology& machine) {
  id_list usable =
      nodes_where(machine, [](const node& each) { return has_cpus(each) && has_memory(each); });
  if (!usable.empty()) return usable;

  for (const int id : nodes_where(machine, has_cpus)) {
    const id_list memory = nearest(machine, *find_node(machine, id), has_memory);
    if (!memory.empty()) usable.push_back(memory.front());
  }
  std::sort(usable.begin(), usable.end());
  usable.erase(std::unique(usable.begin(), usable.end()), usable.end());
  return usable.empty() ? id_list{machine.nodes.front().id} : usable;
}

id_list cpus_near(const topology& machine, int node_id) {
  id_list cpus;
  for (const int id : nearest(machine, *find_node(machine, node_id), has_cpus)) {
    for (const topology::cpu& cpu : find_node(machine, id)->cpus) {
      if (cpu.allowed) cpus.push_back(cpu.id);
    }
  }
  std::sort(cpus.begin(), cpus.end());
  return keep_real(machine, std::move(cpus));
}

id_list cpu_order(const topology& machine, spread order) {
  malloc_vector<seat> seats;
  for (const node& home : machine.nodes) add_seats(home, seats);

  const auto rank = [order](const seat& each) {
    return order == spread::sparse ? std::tuple(each.thread, each.core, each.node)
                                   : std::tuple(each.node, each.thread, each.core);
  };
  std::sort(seats.begin(), seats.end(),
            [&](const seat& left, const seat& right) { return rank(left) < rank(right); });

  id_list cpus;
  for (const seat& each : seats) cpus.push_back(each.cpu);
  return keep_real(machine, std::move(cpus));
}

}  // namespace numatype::detail
