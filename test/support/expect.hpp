// The checks of test programs that are built against the installed package.
#pragma once

#include <numaif.h>

#include <atomic>
#include <cstdio>
#include <numatype.hpp>

inline std::atomic<int> checks, failures;

inline void expect(bool holds, const char* what) {
  ++checks;
  if (!holds && ++failures <= 10) std::printf("wrong: %s\n", what);
}

inline void expect_ordinary(const void* block, const char* what) {
  expect(block != nullptr && !numatype::node_of(block), what);
}

/// The block is in the window of logical node `k`. With several nodes, the kernel must agree.
inline void expect_on(const void* block, int k, const char* what) {
  expect(numatype::node_of(block) == k, what);
  if (numatype::node_count() == 1) return;
  int node = -1;
  get_mempolicy(&node, nullptr, 0, const_cast<void*>(block), MPOL_F_NODE | MPOL_F_ADDR);
  expect(node == numatype::physical_node(k), what);
}

/// Prints the tally and returns the exit status.
inline int finish() {
  std::printf("%d of %d as expected\n", checks - failures, checks.load());
  return checks > 0 && failures == 0 ? 0 : 1;
}
