#include "features/profile/strays/results.hpp"

#include <sched.h>

#include <algorithm>
#include <span>
#include <tuple>

#include "base/clock.hpp"
#include "features/profile/profile.hpp"

namespace numatype::detail::profiling {
namespace {

/// The largest wins, unless one that is nearly as large has more strays.
bool is_more_telling(std::size_t placed, std::size_t stray, const node_scan& kept) {
  const std::size_t total = placed + stray;
  const std::size_t kept_total = kept.placed_bytes + kept.stray_bytes;
  return total > kept_total || (total > kept_total / 2 && stray > kept.stray_bytes);
}

/// The total is exact, and so are the samples that stand only for themselves. The others share out
/// the rest.
scan_vector<stray_group> group(std::span<const sampled_stray> strays, std::size_t total) {
  std::size_t exact = 0;
  double estimated = 0;
  for (const sampled_stray& each : strays) {
    const sample& taken = sample_at(each.sample);
    exact += each.bytes;
    estimated += static_cast<double>(each.bytes) * (taken.weight - 1);
  }
  const std::size_t unsampled = total - std::min(total, exact);
  const double scale = estimated > 0 ? static_cast<double>(unsampled) / estimated : 0;

  scan_vector<stray_group> groups;
  for (const sampled_stray& each : strays) {
    const sample& taken = sample_at(each.sample);
    const stray_group like{0, taken.site, static_cast<std::int8_t>(node_of_slot(each.window)),
                           each.is_shared};
    if (groups.empty() || std::tie(groups.back().site, groups.back().lies_on, groups.back().is_shared) !=
                              std::tie(like.site, like.lies_on, like.is_shared)) {
      groups.push_back(like);
    }
    const double others = static_cast<double>(each.bytes) * (taken.weight - 1) * scale;
    groups.back().bytes += each.bytes + static_cast<std::size_t>(others);
  }
  if (estimated == 0 && unsampled != 0) groups.push_back({unsampled, unknown_site, ordinary, false});
  std::ranges::sort(groups, std::greater(), &stray_group::bytes);
  return groups;
}

void publish_node(const findings& found, slot node) {
  node_scan& kept = shared->scans[node - 1];
  if (!is_more_telling(found.placed_bytes[node], found.stray_bytes[node], kept)) return;
  const auto strays = std::ranges::equal_range(found.samples, node, {}, &sampled_stray::node);
  const scan_vector<stray_group> groups = group(strays, found.stray_bytes[node]);
  kept.placed_bytes = found.placed_bytes[node];
  kept.stray_bytes = found.stray_bytes[node];
  kept.group_count = std::min(groups.size(), kept.groups.size());
  std::copy_n(groups.begin(), kept.group_count, kept.groups.begin());
}

}  // namespace

void publish(findings& found) noexcept {
  std::ranges::sort(found.samples, {}, [](const sampled_stray& each) {
    return std::tuple(each.node, sample_at(each.sample).site, each.window, each.is_shared);
  });
  // A process that holds the flag for longer than this has been killed.
  const nanoseconds deadline = coarse_now() + 2000 * millisecond;
  while (shared->is_publishing.exchange(true) && coarse_now() < deadline) sched_yield();
  for (slot node = 1; node < slot_count; ++node) publish_node(found, node);
  shared->is_publishing = false;
}

}  // namespace numatype::detail::profiling
