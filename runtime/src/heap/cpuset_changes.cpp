#include "heap/cpuset_changes.hpp"

#include <mutex>
#include <optional>

#include "base/locks.hpp"
#include "heap/windows.hpp"
#include "machine/machine.hpp"
#include "machine/memory_policy.hpp"

namespace numatype::detail {
namespace {

/// The kernel shows the new nodes before it has moved the pages.
constexpr nanoseconds head_start = 1000 * millisecond;

struct walk {
  nanoseconds not_before;
  std::size_t extent = 0;
  std::size_t offset = 0;
};

constinit std::optional<node_set> known_nodes;
constinit std::optional<walk> under_way;

void look_for_change() {
  const std::optional<node_set> nodes = allowed_memory_now();
  if (known_nodes && nodes != known_nodes) under_way = {coarse_now() + head_start};
  known_nodes = nodes;
}

/// False if the step had no memory. A large block may lie anywhere in it.
bool move_back(slot window, address_range step) {
  const std::lock_guard lock(locks::windows);
  const int node = node_for_data(node_of_slot(window));
  bool has_memory = false;
  for_each_mapping_in(step, [&](address_range mapping) {
    bind_pages(mapping, node, process_settings().policy, existing_pages::move);
    has_memory = true;
  });
  return has_memory;
}

}  // namespace

bool undo_cpuset_moves(const time_allowance& time) noexcept {
  if (process_topology().nodes.size() == 1 || !binding_works()) return true;
  look_for_change();
  if (!under_way || coarse_now() < under_way->not_before) return true;

  for (walk& next = *under_way; next.extent < extents().size(); ++next.extent, next.offset = 0) {
    const extent& part = extents()[next.extent];
    if (!is_logical_node(node_of_slot(part.window))) continue;
    while (part.range.begin + next.offset < part.mapped_end) {
      const address_range step{part.range.begin + next.offset, granule_size};
      next.offset += step.size;
      if (move_back(part.window, step) && time.is_over()) return false;
    }
  }
  under_way.reset();
  return true;
}

}  // namespace numatype::detail
