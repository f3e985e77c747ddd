#include "machine/description.hpp"

#include <algorithm>
#include <cstddef>
#include <span>
#include <tuple>

#include "machine/hwloc_source.hpp"

namespace numatype::detail {
namespace {

using object_list = malloc_vector<hwloc_obj_t>;
using node_list = malloc_vector<topology::node>;

/// Turns a topology that hwloc has loaded into ours.
struct translator {
  const hwloc_library& hwloc;
  hwloc_topology_t source;
  const object_list nodes = objects(HWLOC_OBJ_NUMANODE, node_id_limit);

  /// By id. One that Linux could not have is left out.
  object_list objects(hwloc_obj_type_t type, unsigned id_limit) const {
    object_list found;
    hwloc_obj_t each = hwloc.get_obj_by_depth(source, hwloc.get_type_depth(source, type), 0);
    for (; each != nullptr; each = each->next_cousin) {
      if (each->os_index < id_limit) found.push_back(each);
    }
    std::ranges::sort(found, {}, &hwloc_obj::os_index);
    return found;
  }

  bool holds(hwloc_const_bitmap_t set, hwloc_obj_t object) const {
    return hwloc.bitmap_isset(set, object->os_index) != 0;
  }

  /// hwloc lends a memory-only node the CPUs near it, so several nodes may list one CPU. It belongs
  /// to the narrowest, and then to the first: the kernel numbers nodes with CPUs before the rest.
  std::size_t home_of(hwloc_obj_t cpu) const {
    const auto rank = [&](hwloc_obj_t node) {
      return std::tuple(!holds(node->cpuset, cpu), hwloc.bitmap_weight(node->cpuset));
    };
    return std::ranges::min_element(nodes, {}, rank) - nodes.begin();
  }

  topology::cpu describe_cpu(hwloc_obj_t cpu) const {
    hwloc_obj_t core = cpu;
    while (core != nullptr && core->type != HWLOC_OBJ_CORE) core = core->parent;
    const int id = cpu->os_index;
    return {.id = id,
            .core = core != nullptr ? hwloc.bitmap_first(core->cpuset) : id,
            .allowed = holds(hwloc.topology_get_allowed_cpuset(source), cpu)};
  }

  int distance(const hwloc_distances_s* matrix, hwloc_obj_t from, hwloc_obj_t to) const {
    if (matrix != nullptr) {
      const std::span listed(matrix->objs, matrix->nbobjs);
      const std::size_t row = std::ranges::find(listed, from) - listed.begin();
      const std::size_t column = std::ranges::find(listed, to) - listed.begin();
      if (row < listed.size() && column < listed.size()) {
        return static_cast<int>(matrix->values[row * listed.size() + column]);
      }
    }
    if (from == to) return local_distance;
    // With no matrix, a node that was lent another's CPUs is nearer to it than to the rest.
    return remote_distance - (hwloc.bitmap_intersects(from->cpuset, to->cpuset) != 0 ? 1 : 0);
  }

  topology::node describe_node(hwloc_obj_t node, const hwloc_distances_s* matrix) const {
    topology::node described;
    described.id = node->os_index;
    described.memory_bytes = node->attr->numanode.local_memory;
    described.memory_allowed = holds(hwloc.topology_get_allowed_nodeset(source), node);
    for (hwloc_obj_t to : nodes) described.distances.push_back(distance(matrix, node, to));
    return described;
  }

  node_list describe() const {
    if (nodes.empty()) return {};
    hwloc_distances_s* matrix = nullptr;
    unsigned count = 1;
    hwloc.distances_get_by_depth(source, HWLOC_TYPE_DEPTH_NUMANODE, &count, &matrix,
                                 HWLOC_DISTANCES_KIND_MEANS_LATENCY, 0);
    node_list described;
    for (hwloc_obj_t node : nodes) described.push_back(describe_node(node, matrix));
    if (matrix != nullptr) hwloc.distances_release(source, matrix);

    for (hwloc_obj_t cpu : objects(HWLOC_OBJ_PU, cpu_id_limit)) {
      described[home_of(cpu)].cpus.push_back(describe_cpu(cpu));
    }
    return described;
  }
};

}  // namespace

node_list read_described_nodes() {
  if (!hwloc_source::is_machine_described()) return {};
  hwloc_source source;
  return source.load_described() ? translator{source.hwloc, source.handle}.describe() : node_list();
}

}  // namespace numatype::detail
