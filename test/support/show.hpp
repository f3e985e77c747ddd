// Prints where memory is, for FileCheck. Windows tell logical nodes apart even on a one-node machine.
#pragma once

#include <cstdio>
#include <numatype.hpp>

inline void show(const char* label, const void* address) {
  if (const auto node = numatype::node_of(address)) {
    std::printf("%s: node %d\n", label, *node);
  } else {
    std::printf("%s: ordinary\n", label);
  }
}
