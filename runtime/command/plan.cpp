#include "plan.hpp"

#include <linux/mempolicy.h>

#include <algorithm>

#include "advice.hpp"
#include "allocators.hpp"
#include "failure.hpp"
#include "machine/id_list.hpp"
#include "pinning/variables.hpp"

namespace numatype::command {
namespace {

int memory_node_in(const std::string& memory, const machine& host) {
  const int node = node_in(memory).value();
  const std::vector<int> allowed = host.memory_nodes();
  if (std::ranges::count(allowed, node) == 0)
    throw failure(bad_arguments, "--memory " + memory + ": this process has no memory on node " +
                                     std::to_string(node) + " (it may use " +
                                     detail::format_ids<std::string>(allowed) + ")");
  return node;
}

/// Slower memory without CPUs takes no part, unless there is no other.
std::vector<int> nodes_to_interleave(const machine& host) {
  const std::vector<int> nodes = host.nodes_where(
      [](const machine_node& node) { return node.is_memory_allowed && !node.cpus.empty(); });
  return nodes.empty() ? host.memory_nodes() : nodes;
}

std::optional<memory_policy> policy_named(const std::string& memory, const machine& host) {
  if (memory.empty()) return std::nullopt;
  if (memory == "first-touch") return memory_policy{MPOL_DEFAULT, {}};
  if (memory == "local") return memory_policy{MPOL_LOCAL, {}};
  if (memory == "interleave") return memory_policy{MPOL_INTERLEAVE, nodes_to_interleave(host)};
  return memory_policy{memory.starts_with("bind=") ? MPOL_BIND : MPOL_PREFERRED,
                       {memory_node_in(memory, host)}};
}

/// AutoNUMA leaves a process alone once it has any policy, unless that policy invites it.
void plan_autonuma(plan& result, bool wanted, const machine& host, const memory_policy& inherited) {
  memory_policy policy = result.policy.value_or(inherited);
  const int mode = policy.mode & ~MPOL_MODE_FLAGS;
  if (!wanted) {
    policy.mode = mode == MPOL_DEFAULT ? MPOL_LOCAL : policy.mode & ~MPOL_F_NUMA_BALANCING;
    if (host.autonuma.has_value()) result.policy = policy;
  } else if (!host.autonuma.has_value()) {
    result.shortfalls.emplace_back("--autonuma on has no effect: this kernel lacks AutoNUMA");
  } else if (!*host.autonuma) {
    result.shortfalls.push_back(
        "--autonuma on has no effect: it is off for the whole system. To change that: " +
        std::string(enable_autonuma_command));
  } else if (mode == MPOL_BIND) {
    result.policy = {policy.mode | MPOL_F_NUMA_BALANCING, policy.nodes};
  } else if (mode != MPOL_DEFAULT) {
    result.shortfalls.emplace_back(
        "--autonuma on has no effect under the inherited memory policy: add --memory first-touch");
  }
}

void plan_memory(plan& result, const run_options& options, const machine& host,
                 const memory_policy& inherited, std::optional<int> node) {
  result.policy = policy_named(options.memory, host);
  if (node && !result.policy) result.policy = {MPOL_BIND, {*node}};
  if (!options.autonuma.empty()) plan_autonuma(result, options.autonuma == "on", host, inherited);

  if (result.policy == inherited) result.policy.reset();
  if (result.policy && host.binding_error) {
    result.policy.reset();
    result.shortfalls.push_back("no memory policy can be set (" + *host.binding_error + "). " +
                                permit_binding_advice);
  }
}

/// A later entry of a list overrides an earlier one, so the user's go between our two.
void add_setting(plan& result, const allocator_setting& setting, const inheritance& inherited) {
  const auto before = inherited.environment.find(setting.variable);
  const bool is_kept = !setting.separator.empty() && before != inherited.environment.end();
  words entries{setting.padding, is_kept ? before->second : "", setting.value};
  if (!setting.padding.empty() && inherited.is_memory_limited) {
    entries.front().clear();
    result.shortfalls.push_back(
        "--huge-pages on misses the small blocks of all threads but the first: they need 64 MiB of "
        "padding each, which ulimit or vm.overcommit_memory may refuse. To change that: " +
        huge_pages_command("always"));
  }
  std::erase(entries, "");
  result.environment[setting.variable] = join(entries, setting.separator);
}

void request_huge_pages(plan& result, const allocator& chosen, const inheritance& inherited) {
  if (chosen.huge_pages.empty())
    result.shortfalls.push_back(
        "--huge-pages on has no effect: the kernel gives them only on request, and " + chosen.name +
        " cannot ask. To change that: " + huge_pages_command("always"));
  for (const allocator_setting& setting : chosen.huge_pages)
    add_setting(result, setting, inherited);
  // A JVM maps its heap itself, and may be started by any script.
  add_setting(result, {"JAVA_TOOL_OPTIONS", "-XX:+UseTransparentHugePages", " "}, inherited);
}

void plan_huge_pages(plan& result, const run_options& options, const machine& host,
                     const inheritance& inherited) {
  if (options.huge_pages.empty()) return;
  const bool wanted = options.huge_pages == "on";
  if (host.huge_pages) result.allow_huge_pages = wanted;
  if (!wanted) return;

  if (!host.huge_pages)
    result.shortfalls.emplace_back("--huge-pages on has no effect: this kernel lacks them");
  else if (host.huge_pages == "never")
    result.shortfalls.push_back(
        "--huge-pages on has no effect: they are off for the whole system. To change that: " +
        huge_pages_command("madvise"));
  else if (host.huge_pages == "madvise")
    request_huge_pages(result, allocator_named(options.allocator), inherited);
}

void plan_affinity(plan& result, const std::string& affinity, const machine& host) {
  if (affinity.empty()) return;
  words order;
  for (const int cpu : affinity == "sparse" ? host.sparse_cpus : host.dense_cpus)
    if (result.cpus.empty() || std::ranges::count(result.cpus, cpu) > 0)
      order.push_back(std::to_string(cpu));
  result.environment[cpu_order_variable] = join(order, ",");
  result.environment[seat_table_variable] = no_table;
}

void plan_policy(plan& result, const std::string& policy, const machine& host) {
  if (policy.empty()) return;
  result.environment["NUMATYPE_POLICY"] = policy;
  if (policy == "remote" && host.usable_nodes().size() < 2)
    result.shortfalls.emplace_back("--policy remote has no effect: this process has only one node");
}

}  // namespace

plan make_plan(const run_options& options, const machine& host, const inheritance& inherited,
               std::optional<int> node) {
  if (const auto conflict = conflict_in(options)) throw failure(bad_arguments, *conflict);
  plan result;
  if (node) result.cpus = std::ranges::find(host.nodes, *node, &machine_node::id)->allowed_cpus;
  plan_memory(result, options, host, inherited.policy, node);
  plan_huge_pages(result, options, host, inherited);
  plan_affinity(result, options.affinity, host);
  plan_policy(result, options.policy, host);
  return result;
}

}  // namespace numatype::command
