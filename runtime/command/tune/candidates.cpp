#include "tune/candidates.hpp"

#include <algorithm>

namespace numatype::command {
namespace {

/// A memory policy switches AutoNUMA off by itself.
bool is_redundant(const run_options& options, const std::vector<run_options>& others) {
  if (options.autonuma != "off" || options.memory.empty() || options.memory == "first-touch")
    return false;
  run_options without = options;
  without.autonuma.clear();
  return std::ranges::count(others, without) > 0;
}

}  // namespace

option_values values_worth_trying(const machine& host, const words& allocators) {
  option_values values;
  for (const option& each : all_options) values[each.flag] = {"default"};

  if (host.sparse_cpus.size() > 1) values["--affinity"].emplace_back("sparse");
  if (host.dense_cpus != host.sparse_cpus) values["--affinity"].emplace_back("dense");
  for (const std::string& allocator : allocators) values["--allocator"].push_back(allocator);
  if (host.huge_pages == "always") values["--huge-pages"].emplace_back("off");
  if (host.huge_pages == "madvise") values["--huge-pages"].emplace_back("on");
  if (host.usable_nodes().size() > 1 && !host.binding_error) {
    values["--memory"].emplace_back("interleave");
    if (host.autonuma.value_or(false)) values["--autonuma"].emplace_back("off");
  }
  return values;
}

std::vector<run_options> combine(const option_values& values) {
  std::vector<run_options> product(1);
  for (const option& each : all_options) {
    std::vector<run_options> extended;
    for (run_options options : product) {
      for (const std::string& value : values.at(each.flag)) {
        options.*each.value = value == "default" ? "" : value;
        extended.push_back(options);
      }
    }
    product = extended;
  }

  std::vector<run_options> candidates(1);
  for (const run_options& options : product)
    if (!conflict_in(options) && !is_redundant(options, product) &&
        std::ranges::count(candidates, options) == 0)
      candidates.push_back(options);
  return candidates;
}

}  // namespace numatype::command
