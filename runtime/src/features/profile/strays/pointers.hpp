// Reads memory as a leak checker does: any aligned word that falls in a live block points to it.
#pragma once

#include <algorithm>
#include <cstdint>

#include "features/profile/block_table.hpp"
#include "features/profile/strays/scan_vector.hpp"
#include "owner/mappings/records.hpp"
#include "owner/tracked_ranges.hpp"

namespace numatype::detail::profiling {

/// Memory that belongs to one node.
struct holding {
  address_range range;
  slot node;
};

class pointer_finder {
 public:
  pointer_finder() {
    live_blocks.for_each_large([&](const block& large) { large_blocks_.push_back(large); });
    bounds_ = live_blocks.bounds(large_blocks_);
  }

  const scan_vector<block>& large_blocks() const { return large_blocks_; }

  /// Visits the blocks that `from` points to, as far as `wants` their window.
  template <class Test, class Visit>
  void for_each_target(const holding& from, Test wants, Visit visit) const {
    const auto read = [&](address_range part) {
      try_reading([&] { visit_targets({part, from.node}, wants, visit); });
    };
    // Reading a page that was never used would bring it in.
    constexpr std::size_t smallest_size_to_ask_about = 65536;
    if (from.range.size < smallest_size_to_ask_about) return read(from.range);
    for_each_resident_part(from.range, read);
  }

 private:
  using word = std::uintptr_t;

  template <class Test, class Visit>
  void visit_targets(const holding& from, Test wants, Visit visit) const {
    const address_range bounds = bounds_;
    const auto* const end = reinterpret_cast<const word*>(from.range.end() & -sizeof(word));
    for (const auto* at = reinterpret_cast<const word*>(round_up(from.range.begin, sizeof(word)));
         at < end; ++at) {
      const word value = *at;
      if (!bounds.contains(value) || !wants(window_of(reinterpret_cast<void*>(value)))) continue;
      const block target = block_holding(value);
      if (!target || has_own_node(value) || is_anothers(at, from.node)) continue;
      visit(target);
      if (end - at > 2 && is_vector(at, target)) at += 2;
    }
  }

  block block_holding(word address) const {
    if (const block small = live_blocks.small_block_holding(address)) return small;
    const auto after = std::ranges::upper_bound(large_blocks_, address, {},
                                                [](const block& one) { return one.range.begin; });
    const bool is_held = after != large_blocks_.begin() && after[-1].range.contains(address);
    return is_held ? after[-1] : block{};
  }

  /// A `numa<>` that is a member, or a mapping that is placed.
  static bool has_own_node(word address) {
    return tracked_slot(address).has_value() || mapping_slot(address) != ordinary_slot;
  }

  static bool is_anothers(const word* pointer, slot node) {
    return tracked_slot(address_of(pointer)).value_or(node) != node;
  }

  /// A vector's two ends would otherwise seem to point to the block after its own.
  static bool is_vector(const word* first, const block& buffer) {
    return first[0] == buffer.range.begin && first[0] <= first[1] && first[1] <= first[2] &&
           first[2] <= buffer.range.end();
  }

  scan_vector<block> large_blocks_;  ///< By address.
  address_range bounds_;
};

}  // namespace numatype::detail::profiling
