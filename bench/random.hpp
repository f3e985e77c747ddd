#pragma once

#include <cstdint>

namespace bench {

/// A bijection that spreads neighbouring values over all 64 bits (SplitMix64's finaliser).
constexpr std::uint64_t scramble(std::uint64_t value) {
  value = (value ^ (value >> 30U)) * 0xbf58476d1ce4e5b9U;
  value = (value ^ (value >> 27U)) * 0x94d049bb133111ebU;
  return value ^ (value >> 31U);
}

/// SplitMix64. Unlike the distributions of <random>, it gives the same values with every standard
/// library, and it costs little beside the operation being measured.
class random_stream {
 public:
  constexpr random_stream(std::uint64_t seed, std::uint64_t stream)
      : state_(scramble(scramble(seed) + stream)) {}

  explicit constexpr random_stream(std::uint64_t seed) : random_stream(seed, 0) {}

  constexpr std::uint64_t next() { return scramble(state_ += 0x9e3779b97f4a7c15U); }

  /// Uniform in [0, bound).
  constexpr std::uint64_t below(std::uint64_t bound) {
    return static_cast<std::uint64_t>((static_cast<__uint128_t>(next()) * bound) >> 64U);
  }

  /// Uniform in [0, 1).
  constexpr double fraction() { return static_cast<double>(next() >> 11U) * 0x1p-53; }

  constexpr bool chance(unsigned percent) { return below(100) < percent; }

 private:
  std::uint64_t state_;
};

}  // namespace bench
