#include "features/profile/strays/results.hpp"

#include <sched.h>

#include <algorithm>
#include <span>
#include <tuple>

#include "base/clock.hpp"
#include "features/profile/profile.hpp"

namespace numatype::detail::profiling {
namespace {

/// The largest wins, unless one that is nearly as large has clearly more strays. A structure that
/// is half torn down may reach a few more by its stale pointers.
bool is_more_telling(std::size_t placed, std::size_t stray, const node_scan& kept) {
  const std::size_t total = placed + stray;
  const std::size_t kept_total = kept.placed_bytes + kept.stray_bytes;
  const bool has_more_strays = stray > kept.stray_bytes + kept.stray_bytes / 16;
  return total > kept_total || (total > kept_total / 2 && has_more_strays);
}

auto order_of(const sampled_stray& stray) {
  return std::tuple(stray.node, stray.window, sample_at(stray.sample).site, stray.is_shared);
}

bool is_ordinary(const sampled_stray& stray) { return stray.window == ordinary_slot; }

double bytes_stood_for(const sampled_stray& stray) {
  return static_cast<double>(stray.bytes) * (sample_at(stray.sample).weight - 1);
}

/// `total` is exact, and so are the samples' own bytes. The samples share out the rest.
void add_groups(scan_vector<stray_group>& groups, std::span<const sampled_stray> strays,
                std::size_t total) {
  if (strays.empty() && total != 0) groups.push_back({total, unknown_site, ordinary, false});
  double sampled = 0;
  double stood_for = 0;
  for (const sampled_stray& each : strays) {
    sampled += static_cast<double>(each.bytes);
    stood_for += bytes_stood_for(each);
  }
  const double rest = std::max(static_cast<double>(total) - sampled, 0.0);
  for (const sampled_stray* previous = nullptr; const sampled_stray& each : strays) {
    if (previous == nullptr || order_of(*previous) != order_of(each)) {
      groups.push_back({0, sample_at(each.sample).site,
                        static_cast<std::int8_t>(node_of_slot(each.window)), each.is_shared});
    }
    previous = &each;
    const double part = stood_for > 0 ? bytes_stood_for(each) / stood_for
                                      : static_cast<double>(each.bytes) / std::max(sampled, 1.0);
    groups.back().bytes += each.bytes + static_cast<std::size_t>(part * rest);
  }
}

void publish_node(const findings& found, slot node) {
  node_scan& kept = shared->scans[node - 1];
  if (!is_more_telling(found.placed_bytes[node], found.stray_bytes[node], kept)) return;
  // Placed blocks are sampled more thinly than ordinary ones.
  const auto strays = std::ranges::equal_range(found.samples, node, {}, &sampled_stray::node);
  const auto placed = std::ranges::partition_point(strays, is_ordinary);
  scan_vector<stray_group> groups;
  add_groups(groups, {strays.begin(), placed},
             found.stray_bytes[node] - found.bytes_on_other_nodes[node]);
  add_groups(groups, {placed, strays.end()}, found.bytes_on_other_nodes[node]);
  std::ranges::sort(groups, std::greater(), &stray_group::bytes);

  kept.placed_bytes = found.placed_bytes[node];
  kept.stray_bytes = found.stray_bytes[node];
  kept.group_count = std::min(groups.size(), kept.groups.size());
  std::copy_n(groups.begin(), kept.group_count, kept.groups.begin());
}

}  // namespace

void publish(findings& found) noexcept {
  std::ranges::sort(found.samples, {}, order_of);
  // A process that holds the flag for longer than this has been killed.
  const nanoseconds deadline = coarse_now() + 2000 * millisecond;
  while (shared->is_publishing.exchange(true) && coarse_now() < deadline) sched_yield();
  for (slot node = 1; node < slot_count; ++node) publish_node(found, node);
  shared->is_publishing = false;
}

}  // namespace numatype::detail::profiling
