#pragma once

#include "machine.hpp"

/// Nodes 0 and 2 have two CPUs each, and node 5 only memory.
inline numatype::command::machine two_sockets() {
  numatype::command::machine host;
  host.nodes = {{0, {0, 1}, {0, 1}, 1 << 30, 1 << 29, true, {10, 21, 30}},
                {2, {2, 3}, {2, 3}, 1 << 30, 1 << 29, true, {21, 10, 40}},
                {5, {}, {}, 1 << 30, 1 << 29, true, {30, 40, 10}}};
  host.sparse_cpus = {0, 2, 1, 3};
  host.dense_cpus = {0, 1, 2, 3};
  host.autonuma = true;
  host.huge_pages = "madvise";
  return host;
}
