// `numatype info`.
#pragma once

#include <string>
#include <vector>

#include "latency.hpp"
#include "machine.hpp"

namespace numatype::command {

struct info {
  machine host;
  std::vector<int> logical_map;    // the physical node of each logical one
  std::vector<latency> latencies;  // empty unless measured
};

std::string as_text(const info& facts);
std::string as_json(const info& facts);

}  // namespace numatype::command
