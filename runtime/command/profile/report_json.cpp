#include <nlohmann/json.hpp>

#include "profile/report.hpp"

namespace numatype::command {
namespace {

using json = nlohmann::ordered_json;

json list_frames(const stack& frames) {
  json list = json::array();
  for (const frame& each : frames) list.push_back(describe(each));
  return list;
}

}  // namespace

std::string as_json(const report& found) {
  json result{{"nodes", json::array()},
              {"strays", json::array()},
              {"traffic", nullptr},
              {"sites", json::array()}};
  for (const node_bytes& each : found.nodes)
    result["nodes"].push_back({{"logical", each.logical},
                               {"placed_bytes", each.placed},
                               {"stray_bytes", each.stray},
                               {"missed_peak_bytes", each.missed_peak}});
  for (const stray_stack& each : found.strays)
    result["strays"].push_back({{"logical", each.logical},
                                {"bytes", each.bytes},
                                {"stack", list_frames(each.frames)},
                                {"cure", each.cure}});
  if (found.traffic)
    result["traffic"] = {{"modelled", true},
                         {"misses", found.traffic->misses},
                         {"remote_share", found.traffic->remote_share},
                         {"matrix", found.traffic->shares}};
  for (const traffic_site& each : found.sites)
    result["sites"].push_back({{"stack", list_frames(each.frames)},
                               {"bytes", each.bytes},
                               {"misses", each.misses},
                               {"remote_share", each.remote_share()},
                               {"advice", each.advice.action},
                               {"reason", each.advice.reason}});
  // A file's name need not be UTF-8.
  return result.dump(2, ' ', false, json::error_handler_t::replace) + "\n";
}

}  // namespace numatype::command
