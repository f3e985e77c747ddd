#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "random.hpp"

namespace bench {

/// Ranks in [0, count), where rank r comes up in proportion to 1 / (r + 1)^theta, for theta < 1.
/// This is the approximation of Gray et al. that YCSB uses.
class zipfian {
 public:
  zipfian(std::uint64_t count, double theta)
      : count_(count),
        exponent_(1 / (1 - theta)),
        first_two_(harmonic(2, theta)),
        all_(harmonic(count, theta)),
        eta_((1 - std::pow(2 / static_cast<double>(count), 1 - theta)) / (1 - first_two_ / all_)) {}

  std::uint64_t rank(random_stream& random) const {
    const double uniform = random.fraction();
    if (uniform * all_ < 1) return 0;
    if (uniform * all_ < first_two_) return 1;
    const double share = std::pow((eta_ * uniform) - eta_ + 1, exponent_);
    return std::min(static_cast<std::uint64_t>(static_cast<double>(count_) * share), count_ - 1);
  }

  /// As `rank`, with the popular values scattered over the whole range.
  std::uint64_t scrambled(random_stream& random) const {
    return scramble(rank(random) + 1) % count_;
  }

 private:
  static double harmonic(std::uint64_t count, double theta) {
    double sum = 0;
    for (std::uint64_t i = 1; i <= count; ++i) sum += std::pow(static_cast<double>(i), -theta);
    return sum;
  }

  std::uint64_t count_;
  double exponent_;
  double first_two_;
  double all_;
  double eta_;
};

}  // namespace bench
