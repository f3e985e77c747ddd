// Measures memory latency from node to node by chasing pointers.
#pragma once

#include <vector>

#include "machine.hpp"

namespace numatype::command {

struct latency {
  int from;  // the node of the CPU
  int to;    // the node of the memory
  double nanoseconds;
};

/// One entry for each pair of nodes that the process may use, ordered by `from` and then `to`.
std::vector<latency> measure_latencies(const machine& host);

}  // namespace numatype::command
