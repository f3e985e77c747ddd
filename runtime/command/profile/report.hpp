// What a profile found, and the forms in which it is written.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/profile_record.hpp"
#include "profile/diagnosis.hpp"
#include "profile/stack.hpp"

namespace numatype::command {

struct node_bytes {
  int logical;  // or `interleaved`
  std::uint64_t placed;
  std::uint64_t stray;
  std::uint64_t missed_peak;  // what the node held, if no scan saw half of that; or 0
};

struct stray_stack {
  int logical;
  std::uint64_t bytes;
  stack frames;  // none if no block was sampled
  std::string cure;
};

struct traffic_matrix {
  std::vector<std::vector<double>>
      shares;  // of all misses, from a node's threads to a node's memory
  std::uint64_t misses;
  double remote_share;
};

struct traffic_site {
  stack frames;
  std::uint64_t bytes;  // at the peak
  std::uint64_t misses;
  std::uint64_t remote_misses;
  site_advice advice;

  [[nodiscard]] double remote_share() const { return share(remote_misses, misses); }
};

struct report {
  std::vector<node_bytes> nodes;
  std::vector<stray_stack> strays;        // the largest first
  std::optional<traffic_matrix> traffic;  // for a PROFILE build
  std::vector<traffic_site> sites;        // those with most remote misses first
};

using symboliser = std::function<std::map<code_address, stack>(const std::set<code_address>&)>;

report make_report(const detail::profiling::record& results, const symboliser& symbolise);

std::string as_text(const report& found);
std::string as_json(const report& found);

/// By remote misses if there is traffic, and otherwise by stray bytes.
std::string as_folded_stacks(const report& found);

}  // namespace numatype::command
