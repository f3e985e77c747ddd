// The few blocks whose stacks are known, each standing for others like it.
//
// Allocations fall into *strata* by their caller, their depth in the stack and their size. A
// stratum is sampled ever more thinly as it is used, so a rare site is seen beside a busy one, and
// the number of samples grows with the logarithm of the number of allocations.
#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstdint>

#include "base/address_range.hpp"
#include "base/profile_record.hpp"

namespace numatype::detail::profiling {

struct sample {
  std::atomic<std::uintptr_t> begin;  ///< 0 in a free entry.
  std::size_t size;
  std::uint32_t weight;  ///< How many blocks it stands for.
  site_index site;
};

using sample_index = std::uint16_t;
inline constexpr sample_index no_sample = 0;
inline constexpr std::size_t sample_limit = 65536;

/// Blocks of at least this size are rare enough for most to be sampled.
inline constexpr std::size_t notable_size = 32768;

class stratum {
 public:
  /// A block that traffic is counted for is worth more than one that only a scan may meet.
  static stratum& of(const void* caller, const void* frame, std::size_t size,
                     bool is_traced) noexcept;

  bool wants_sample(std::uint64_t& random) const noexcept {
    random = random * 6364136223846793005 + 1442695040888963407;
    return (random >> 32 & skip_mask_.load(std::memory_order_relaxed)) == 0;
  }

  /// Records the calling stack for a block. `no_sample` if there is no room.
  sample_index take_sample(address_range block, bool is_traced) noexcept;

 private:
  static constexpr unsigned index_bits = 9;
  static std::array<std::array<stratum, 1 << index_bits>, 4> all_;

  std::atomic<std::uint32_t> skip_mask_;
  std::atomic<std::uint32_t> taken_;
};

inline stratum& stratum::of(const void* caller, const void* frame, std::size_t size,
                            bool is_traced) noexcept {
  // Threads' stacks begin at the same place in a page.
  const std::uint64_t key = reinterpret_cast<std::uintptr_t>(caller) << 18 ^
                            reinterpret_cast<std::uintptr_t>(frame) % 4096 << 6 ^
                            std::bit_width(size);
  const unsigned kind = (size >= notable_size ? 2 : 0) + (is_traced ? 1 : 0);
  return all_[kind][key * 0x9e3779b97f4a7c15 >> (64 - index_bits)];
}

bool open_samples() noexcept;

/// `no_sample` if there is no room.
sample_index add_sample(address_range block, std::uint32_t weight, site_index site) noexcept;

sample& sample_at(sample_index index) noexcept;
sample_index sample_of(std::uintptr_t begin) noexcept;
void drop_sample(sample_index index) noexcept;

}  // namespace numatype::detail::profiling
