#pragma once

#include <fstream>
#include <string>

#include "cost/placement.hpp"

namespace cost {

/// The most memory that this program has had resident. getrusage would count its parent's too.
inline long peak_resident_kib() {
  std::ifstream status("/proc/self/status");
  std::string word;
  while (status >> word && word != "VmHWM:") {
  }
  long kib = 0;
  require(static_cast<bool>(status >> kib), "/proc/self/status has no VmHWM");
  return kib;
}

}  // namespace cost
