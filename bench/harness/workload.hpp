#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "harness/census.hpp"
#include "harness/team.hpp"

namespace bench {

/// How a workload's rows describe it.
struct description {
  std::uint64_t structures;
  std::uint64_t key_space;
  std::vector<std::pair<std::string, std::string>> own_columns = {};
};

/// A workload's constructor fills its structures. Only `run` is timed.
class workload {
 public:
  workload() = default;
  workload(const workload&) = delete;
  workload& operator=(const workload&) = delete;
  virtual ~workload() = default;

  [[nodiscard]] virtual description describe() const = 0;

  /// Works for `seconds`, or does one whole query, and counts operations in the workers.
  virtual void run(team& threads, double seconds) = 0;

  /// Throws unless the results are right.
  virtual void check() const = 0;

  virtual void survey(census& blocks) const = 0;
};

}  // namespace bench
