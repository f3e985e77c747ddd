#include "features/profile/samples.hpp"

#include <algorithm>

#include "base/permanent_memory.hpp"
#include "features/profile/sites.hpp"

namespace numatype::detail::profiling {
namespace {

constexpr std::size_t probe_count = 32;

/// A hash table by address. Each search tries all of its probes, so an entry is freed by one store.
constinit sample* samples = nullptr;

constinit std::atomic<std::size_t> live_count = 0;
constinit std::array<std::atomic<std::uint32_t>, 2> small_samples_taken{};

template <class Test>
sample_index probe(std::uintptr_t begin, Test is_found) {
  const std::size_t first = begin * 0x9e3779b97f4a7c15 >> 48;
  for (std::size_t step = 0; step < probe_count; ++step) {
    const auto index = static_cast<sample_index>(first + step);
    if (index != no_sample && is_found(samples[index].begin)) return index;
  }
  return no_sample;
}

/// After how many samples the gap between them doubles.
struct thinning {
  std::uint32_t in_stratum;
  std::uint32_t in_process;
};

std::size_t next_gap(std::uint32_t taken, std::size_t size, bool is_traced) {
  constexpr std::uint32_t always_taken = 4;
  constexpr std::uint32_t most_doublings = 20;
  const thinning pace = is_traced ? thinning{256, 2048} : thinning{32, 512};
  std::uint32_t doublings = taken / pace.in_stratum;
  if (size < notable_size && taken > always_taken) {
    doublings = std::max(doublings, ++small_samples_taken[is_traced] / pace.in_process);
  }
  // However long a server has run, what it allocates next can still be seen.
  const std::size_t widest = std::bit_floor(std::max<std::size_t>(2 * mebibyte / size, 256));
  return std::min(std::size_t{1} << std::min(doublings, most_doublings), widest);
}

}  // namespace

constinit decltype(stratum::all_) stratum::all_{};

sample_index stratum::take_sample(address_range block, bool is_traced) noexcept {
  const std::uint32_t weight =
      skip_mask_.exchange(next_gap(++taken_, block.size, is_traced) - 1) + 1;
  // Small blocks leave room for the notable ones.
  if (block.size < notable_size && live_count > sample_limit / 2) return no_sample;

  return add_sample(block, weight, calling_site());
}

sample_index add_sample(address_range block, std::uint32_t weight, site_index site) noexcept {
  const sample_index index = probe(block.begin, [&](std::atomic<std::uintptr_t>& begin) {
    std::uintptr_t vacant = 0;
    return begin == vacant && begin.compare_exchange_strong(vacant, block.begin);
  });
  if (index == no_sample) return no_sample;
  ++live_count;
  samples[index].size = block.size;
  samples[index].weight = weight;
  samples[index].site = site;
  return index;
}

bool open_samples() noexcept {
  samples = static_cast<sample*>(map_zeros(sample_limit * sizeof(sample)));
  return samples != nullptr;
}

sample& sample_at(sample_index index) noexcept { return samples[index]; }

sample_index sample_of(std::uintptr_t begin) noexcept {
  return probe(begin, [=](const std::atomic<std::uintptr_t>& each) { return each == begin; });
}

void drop_sample(sample_index index) noexcept {
  samples[index].begin = 0;
  --live_count;
}

}  // namespace numatype::detail::profiling
