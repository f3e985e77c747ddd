#pragma once

#include <cstdint>

namespace cost {

/// An interface with external linkage, so that a compiler cannot know all that implements it.
class statistic {
 public:
  statistic() = default;
  statistic(const statistic&) = delete;
  statistic& operator=(const statistic&) = delete;
  virtual ~statistic() = default;

  virtual void record(std::uint64_t sample) = 0;
  [[nodiscard]] virtual std::uint64_t value() const = 0;
};

}  // namespace cost
