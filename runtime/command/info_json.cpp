#include <cmath>

#include <nlohmann/json.hpp>

#include "advice.hpp"
#include "info.hpp"

namespace numatype::command {
namespace {

using json = nlohmann::ordered_json;

template <class T>
json or_null(const std::optional<T>& value) {
  return value ? json(*value) : json();
}

json describe(const machine_node& node) {
  return {{"id", node.id},
          {"cpus", node.cpus},
          {"allowed_cpus", node.allowed_cpus},
          {"memory_bytes", node.memory_bytes},
          {"free_bytes", node.free_bytes},
          {"memory_allowed", node.is_memory_allowed},
          {"usable", node.is_usable()},
          {"distances", node.distances}};
}

json describe(const advice& each) { return {{"text", each.text}, {"command", each.command}}; }

json describe(const latency& each) {
  return {{"from", each.from},
          {"to", each.to},
          {"nanoseconds", std::round(each.nanoseconds * 10) / 10}};
}

template <class T>
json describe_all(const std::vector<T>& items) {
  json list = json::array();
  for (const T& item : items) list.push_back(describe(item));
  return list;
}

}  // namespace

std::string as_json(const info& facts) {
  const machine& host = facts.host;
  json result{{"nodes", describe_all(host.nodes)},        {"logical_map", facts.logical_map},
              {"binding_permitted", !host.binding_error}, {"autonuma", or_null(host.autonuma)},
              {"huge_pages", or_null(host.huge_pages)},   {"advice", describe_all(advise(host))}};
  if (!facts.latencies.empty()) result["latencies"] = describe_all(facts.latencies);
  return result.dump(2) + "\n";
}

}  // namespace numatype::command
