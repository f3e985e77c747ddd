// The rows that workloads print. Users keep them for years: docs/benchmarks.md fixes the format.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "harness/census.hpp"
#include "harness/settings.hpp"
#include "harness/workload.hpp"

namespace bench {

class csv_row {
 public:
  csv_row(const std::string& name, const settings& config, const description& subject,
          double elapsed);

  void add_operations(const std::vector<std::uint64_t>& by_node);
  void add_locality(const census& blocks, std::uint64_t nodes);

  [[nodiscard]] const std::string& header() const { return header_; }
  [[nodiscard]] const std::string& values() const { return values_; }

 private:
  template <class Value>
  void add(const std::string& column, const Value& value);

  std::string header_;
  std::string values_;
};

}  // namespace bench
