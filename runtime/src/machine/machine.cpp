#include "machine/machine.hpp"

#include <algorithm>
#include <atomic>
#include <cerrno>

#include "base/runtime_section.hpp"
#include "base/settings.hpp"
#include "machine/affinity.hpp"
#include "machine/discovery.hpp"
#include "machine/memory_policy.hpp"
#include "machine/node_map.hpp"
#include "machine/published.hpp"
#include "machine/sysfs.hpp"

namespace numatype {
namespace detail {
namespace {

node_map read_node_map_or_stop(const topology& layout) {
  message error;
  const auto map = read_node_map(layout, error);
  if (!map) stop("%s", error.c_str());
  return *map;
}

struct machine {
  const topology layout = discover_topology(start_affinity());
  const id_list usable = usable_nodes(layout);
  const int bind_error = probe_binding(usable.front());
  node_map map = read_node_map_or_stop(layout);
};

constinit published<machine> known_machine;
constinit published<topology> layout_with_cores;
constinit int pretended_count = 0;

machine& this_machine() {
  return known_machine.get([] {
    const runtime_section section;
    return machine{};
  });
}

/// `strerror` may load a locale's files.
const char* text_of_bind_error(int error) {
  switch (error) {
    case EPERM:
      return "Operation not permitted";
    case ENOMEM:
      return "Cannot allocate memory";
    case EINVAL:
      return "Invalid argument";
    case ENOSYS:
      return "Function not implemented";
    default:
      return nullptr;
  }
}

}  // namespace

void read_machine() noexcept { this_machine(); }

const topology& process_topology() noexcept { return this_machine().layout; }

const id_list& process_usable_nodes() noexcept { return this_machine().usable; }

id_list process_cpu_order(spread order) {
  return cpu_order(layout_with_cores.get([] { return with_cores(process_topology()); }), order);
}

bool may_use_memory_of(int physical) noexcept {
  const topology& layout = process_topology();
  const topology::node* node = find_node(layout, physical);
  if (node == nullptr) return false;
  // These two do not number their nodes as the kernel does.
  if (layout.is_made_up || is_unreadable(layout)) return node->memory_allowed;
  const runtime_section section;
  const std::optional<node_set> allowed = allowed_memory_now();
  return allowed ? allowed->contains(physical) : node->memory_allowed;
}

int mapped_node(int k) noexcept { return std::atomic_ref(this_machine().map[k]).load(); }

void set_mapped_node(int k, int physical) noexcept {
  std::atomic_ref(this_machine().map[k]).store(physical);
}

int node_for_data(int k) noexcept {
  const int physical = mapped_node(k);
  if (process_settings().policy != memory_policy::remote) return physical;
  // The next in turn, so that each node still holds as much as before.
  const id_list& usable = process_usable_nodes();
  const auto next = std::ranges::upper_bound(usable, physical);
  return next != usable.end() ? *next : usable.front();
}

void pretend_node_count(int count) noexcept { pretended_count = count; }

bool is_node_count_pretended() noexcept { return pretended_count != 0; }

bool binding_works() noexcept {
  const machine& host = this_machine();
  // The one node of an unreadable machine may be one of many, and must not be left to hold all.
  if (is_unreadable(host.layout)) {
    if (!process_settings().strict) return false;
    stop("sysfs shows no nodes. Stopping, because NUMATYPE_STRICT=1.");
  }
  // A kernel that was built without NUMA has one node, so nothing is lost.
  const bool harmless = host.bind_error == ENOSYS && host.layout.nodes.size() == 1;
  if (host.bind_error != 0 && !harmless) report_bind_failure(host.bind_error);
  return host.bind_error == 0;
}

void report_bind_failure(int error) noexcept {
  message cause;
  if (const char* text = text_of_bind_error(error)) {
    cause.append("cannot bind memory to nodes (mbind: %s).", text);
  } else {
    cause.append("cannot bind memory to nodes (mbind: error %d).", error);
  }
  if (error == EPERM || error == ENOSYS) {
    cause.append(
        " A container's seccomp profile usually forbids it: add the capability SYS_NICE"
        " (docker run --cap-add SYS_NICE).");
  }
  static constinit first_time first;
  degrade(first, cause, "Memory is left unbound.");
}

}  // namespace detail

int node_count() noexcept {
  if (detail::pretended_count != 0) return detail::pretended_count;
  return std::min<int>(std::ssize(detail::process_usable_nodes()), detail::logical_node_limit);
}

}  // namespace numatype
