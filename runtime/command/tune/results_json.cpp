#include <nlohmann/json.hpp>

#include "tune/results.hpp"

namespace numatype::command {
namespace {

using json = nlohmann::ordered_json;

json describe(const run_options& options) {
  json chosen = json::object();
  for (const option& each : all_options)
    if (const std::string& value = options.*each.value; !value.empty())
      chosen[field_name(each)] = value;
  return chosen;
}

json unless_empty(const std::string& text) { return text.empty() ? json() : json(text); }

}  // namespace

std::string as_json(const results& found) {
  const ranking ranked = rank(found.runs);
  const std::optional<run_options> winner = ranked.winner();
  json result{{"command", found.command},
              {"client", unless_empty(found.client)},
              {"interrupted", found.was_interrupted},
              {"best", winner ? describe(*winner) : json()},
              {"ranking", json::array()},
              {"runs", json::array()}};
  for (const contestant& each : ranked.contestants)
    result["ranking"].push_back({{"options", describe(each.options)},
                                 {"median", each.median()},
                                 {"speed", ranked.speed_of(each)},
                                 {"seconds", each.seconds},
                                 {"failures", each.failures}});
  for (const timed_run& run : found.runs)
    result["runs"].push_back({{"stage", name_of(run.when)},
                              {"options", describe(run.options)},
                              {"seconds", run.seconds ? json(*run.seconds) : json()},
                              {"status", run.status},
                              {"failure", unless_empty(run.failure)}});
  // An argument need not be UTF-8.
  return result.dump(2, ' ', false, json::error_handler_t::replace) + "\n";
}

}  // namespace numatype::command
