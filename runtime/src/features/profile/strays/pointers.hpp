// Reads memory as a leak checker does: any aligned word that falls in a live block points to it.
#pragma once

#include <algorithm>
#include <cstdint>

#include "features/profile/block_table.hpp"
#include "features/profile/strays/containers.hpp"
#include "features/profile/strays/scan_vector.hpp"
#include "owner/mappings/records.hpp"
#include "owner/tracked_ranges.hpp"

namespace numatype::detail::profiling {

/// Memory that belongs to one node.
struct holding {
  address_range range;
  slot node;
};

inline slot window_of_block(const block& one) { return window_of(one.range.pointer()); }

/// A block from a front cache may now be in use for a larger request than the table knows of.
inline address_range contents_of(const block& one) {
  const bool may_be_larger =
      one.range.size < block_table::smallest_large_size && window_of_block(one) != ordinary_slot;
  const unsigned size_class = may_be_larger ? slice_of(one.range.pointer()).size_class() : uncached;
  return size_class != uncached ? address_range{one.range.begin, size_of_class(size_class)}
                                : one.range;
}

class pointer_finder {
 public:
  pointer_finder() {
    live_blocks.for_each_large([&](const block& large) { large_blocks_.push_back(large); });
    bounds_ = live_blocks.bounds(large_blocks_);
  }

  const scan_vector<block>& large_blocks() const { return large_blocks_; }

  /// Visits the blocks that `from` points to, as far as `wants` their window, each with the part of
  /// it that is in use.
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
  template <class Test, class Visit>
  void visit_targets(const holding& from, Test wants, Visit visit) const {
    const address_range bounds = bounds_;
    const auto* const end = reinterpret_cast<const word*>(from.range.end() & -sizeof(word));
    for (const auto* at = reinterpret_cast<const word*>(round_up(from.range.begin, sizeof(word)));
         at < end; ++at) {
      const word value = *at;
      if (!bounds.contains(value)) continue;
      const block target = wanted_block(value, wants);
      if (!target || is_anothers(at, from.node)) continue;
      at += visit_storage({at, end}, target, wants, visit) - 1;
    }
  }

  /// Returns how many words it has dealt with. A container's ends would otherwise seem to point to
  /// the block after its own.
  template <class Test, class Visit>
  std::size_t visit_storage(std::span<const word> words, const block& target, Test wants,
                            Visit visit) const {
    const address_range whole = contents_of(target);
    if (words[0] == whole.begin) {
      if (const auto deque = as_deque(words, whole)) {
        visit(target, deque->inner_map_entries());
        if (const block chunk = wanted_block(deque->first.chunk, wants))
          visit(chunk, deque->elements_in_first_chunk());
        if (const block chunk = wanted_block(deque->last.chunk, wants))
          visit(chunk, deque->elements_in_last_chunk());
        return sizeof *deque / sizeof(word);
      }
      if (const auto elements = elements_of_array(words, whole)) {
        visit(target, *elements);
        return 3;
      }
    }
    visit(target, whole);
    return 1;
  }

  template <class Test>
  block wanted_block(word address, Test wants) const {
    if (!wants(window_of(reinterpret_cast<void*>(address)))) return {};
    const block found = block_holding(address);
    return found && !has_own_node(address) ? found : block{};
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

  scan_vector<block> large_blocks_;  ///< By address.
  address_range bounds_;
};

}  // namespace numatype::detail::profiling
