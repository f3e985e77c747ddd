// 1. Read all placed memory in order, and keep the few *sources* that point out of their window.
// 2. If any points into another window, settle whose those blocks are. A block stays with its
// window
//    if one of that node's objects reaches it; otherwise it goes to the node that does reach it.
// 3. From each node's sources, follow pointers through the ordinary heap.
#include "features/profile/strays/search.hpp"

#include <bitset>
#include <utility>

#include "features/profile/strays/pointers.hpp"

namespace numatype::detail::profiling {
namespace {

std::size_t bytes_of(const block& one) {
  return one.is_mapping ? resident_size(whole_pages(one.range)) : one.range.size;
}

slot window_of_block(const block& one) { return window_of(one.range.pointer()); }

/// A block from a front cache may now be in use for a larger request than the table knows of.
address_range contents_of(const block& one) {
  const bool may_be_larger =
      one.range.size < block_table::smallest_large_size && window_of_block(one) != ordinary_slot;
  const unsigned size_class = may_be_larger ? slice_of(one.range.pointer()).size_class() : uncached;
  return size_class != uncached ? address_range{one.range.begin, size_of_class(size_class)}
                                : one.range;
}

class search {
 public:
  search() {
    if (!marks_.open()) abandon_scan();
  }

  search(const search&) = delete;
  search& operator=(const search&) = delete;
  ~search() { marks_.close(); }

  findings run() {
    find_roots();
    find_sources();
    if (linked_windows_.any()) settle_placed_blocks();
    follow_into_ordinary_heap();
    for (sampled_stray& each : found_.samples) {
      each.is_shared = (marks_.get(sample_at(each.sample).begin) & shared_mark) != 0;
    }
    return std::move(found_);
  }

 private:
  /// A block's mark is the last node to have reached it, and this bit if it was not the first.
  static constexpr std::uint8_t shared_mark = 0x80;

  void find_roots() {
    for_each_tracked_range([&](address_range object, slot node) {
      if (node != ordinary_slot) add_root({object, node});
    });
    for_each_placed_mapping(all_addresses, [&](address_range pages, slot node) {
      found_.placed_bytes[node] += resident_size(pages);
      add_root({pages, node});
    });
  }

  void add_root(const holding& root) {
    if (points_out(root)) roots_that_point_out_.push_back(root);
    objects_.push_back(root);
  }

  void find_sources() {
    const auto read = [&](const block& one) {
      const holding placed{contents_of(one), window_of_block(one)};
      if (placed.node == ordinary_slot) return;
      found_.placed_bytes[placed.node] += one.range.size;
      if (one.is_object) objects_.push_back(placed);
      if (points_out(placed)) sources_.push_back(placed);
    };
    const auto may_be_placed = [](address_range region) {
      return is_reserved(region.pointer()) || region.contains(process.reservation_begin);
    };
    live_blocks.for_each_small(may_be_placed, read);
    for (const block& large : pointers_.large_blocks()) read(large);
  }

  bool points_out(const holding& placed) {
    bool does = false;
    pointers_.for_each_target(
        placed, [&](slot window) { return window != placed.node && window != interleaved_slot; },
        [&](const block& target) {
          const slot window = window_of_block(target);
          does |= !target.is_object;
          if (window != ordinary_slot && !target.is_object)
            linked_windows_.set(window).set(placed.node);
        });
    return does;
  }

  /// Goes on from each block for which `takes` is true.
  template <class Test, class Take>
  void flood(const holding& start, Test wants, Take takes) {
    for (to_read_.push_back(start.range); !to_read_.empty();) {
      const holding next{to_read_.back(), start.node};
      to_read_.pop_back();
      pointers_.for_each_target(next, wants, [&](const block& target) {
        if (takes(target)) to_read_.push_back(contents_of(target));
      });
    }
  }

  bool claim(const block& target, slot node) {
    if (target.is_object || marks_.get(target.range.begin) != 0) return false;
    marks_.set(target.range.begin, node);
    return true;
  }

  void settle_placed_blocks() {
    for (const holding& object : objects_) {
      if (!linked_windows_[object.node]) continue;
      flood(
          object, [&](slot window) { return window == object.node; },
          [&](const block& target) { return claim(target, object.node); });
    }
    for (const holding& root : roots_that_point_out_) take_from_other_windows(root);
    for (const holding& source : sources_) {
      const std::uintptr_t begin = source.range.begin;
      if (marks_.get(begin) == source.node || live_blocks.at(begin).is_object) {
        take_from_other_windows(source);
      }
    }
  }

  void take_from_other_windows(const holding& source) {
    const auto is_of_one_node = [](slot window) {
      return window != ordinary_slot && window != interleaved_slot;
    };
    flood(source, is_of_one_node, [&](const block& target) {
      if (!claim(target, source.node)) return false;
      if (const slot window = window_of_block(target); window != source.node) {
        found_.placed_bytes[window] -= std::min(found_.placed_bytes[window], target.range.size);
        count_stray(target, source.node);
      }
      return true;
    });
  }

  void follow_into_ordinary_heap() {
    for (holding& source : sources_) {
      if (const slot keeper = marks_.get(source.range.begin)) source.node = keeper;
    }
    sources_.insert(sources_.end(), roots_that_point_out_.begin(), roots_that_point_out_.end());
    // One node at a time, since a mark remembers only one.
    std::ranges::sort(sources_, {},
                      [](const holding& one) { return std::pair(one.node, one.range.begin); });
    for (const holding& source : sources_) {
      flood(
          source, [](slot window) { return window == ordinary_slot; },
          [&](const block& target) { return reach_ordinary(target, source.node); });
    }
  }

  bool reach_ordinary(const block& target, slot node) {
    const std::uint8_t mark = marks_.get(target.range.begin);
    if (mark % shared_mark == node) return false;
    marks_.set(target.range.begin, mark != 0 ? node | shared_mark : node);
    count_stray(target, node);
    return true;
  }

  void count_stray(const block& stray, slot node) {
    const std::size_t bytes = bytes_of(stray);
    found_.stray_bytes[node] += bytes;
    if (window_of_block(stray) != ordinary_slot) found_.bytes_on_other_nodes[node] += bytes;
    const sample_index sample = stray.is_sampled ? sample_of(stray.range.begin) : no_sample;
    if (sample != no_sample)
      found_.samples.push_back({node, window_of_block(stray), false, sample, bytes});
  }

  pointer_finder pointers_;
  address_table<std::uint8_t, 4> marks_;
  scan_vector<holding> objects_;
  scan_vector<holding> sources_;
  /// Tracked ranges and mappings, which are no blocks and have no mark.
  scan_vector<holding> roots_that_point_out_;
  scan_vector<address_range> to_read_;
  std::bitset<slot_count> linked_windows_;
  findings found_;
};

}  // namespace

findings search_for_strays() noexcept { return search().run(); }

}  // namespace numatype::detail::profiling
