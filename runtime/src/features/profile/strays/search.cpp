// 1. Read all placed memory in order, and mark the few *suspects* that point out of their window.
// 2. From each node's objects, find its suspects. The parts of them in use are its *sources*.
// 3. A block of another window that a source reaches, and that no object there does, is a stray.
// 4. Suspects that no object reaches, such as a scope's, are sources too.
// 5. From each node's sources, follow pointers through the ordinary heap.
#include "features/profile/strays/search.hpp"

#include <bitset>
#include <iterator>
#include <utility>

#include "features/profile/strays/pointers.hpp"
#include "features/profile/strays/statics.hpp"

namespace numatype::detail::profiling {
namespace {

std::size_t bytes_of(const block& one) {
  return one.is_mapping ? resident_size(whole_pages(one.range)) : one.range.size;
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
    find_suspects();
    for (const holding& object : objects_) claim_own_blocks(object);
    // This adds sources, which it has followed already.
    for (std::size_t i = sources_.size(); linked_windows_.any() && i-- > 0;)
      take_from_other_windows(sources_[i]);
    adopt_unreached_suspects();
    follow_into_ordinary_heap();
    for (sampled_stray& each : found_.samples) {
      each.is_shared = (marks_.get(sample_at(each.sample).begin) & shared_mark) != 0;
    }
    return std::move(found_);
  }

 private:
  /// A block's mark is the last node to have reached it, and this bit if it was not the first.
  static constexpr std::uint8_t shared_mark = 0x80;
  static constexpr std::uint8_t suspect_mark = 0x7f;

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
    if (points_out(root)) sources_.push_back(root);
    objects_.push_back(root);
    reached_bytes_[root.node] += root.range.size;
  }

  void find_suspects() {
    const auto read = [&](const block& one) {
      const holding placed{contents_of(one), window_of_block(one)};
      if (placed.node == ordinary_slot) return;
      found_.placed_bytes[placed.node] += one.range.size;
      if (one.is_object) return add_root(placed);
      if (!points_out(placed)) return;
      suspects_.push_back(placed);
      marks_.set(one.range.begin, suspect_mark);
      ++unreached_suspects_[placed.node];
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
        [&](const block& target, address_range /*in_use*/) {
          const slot window = window_of_block(target);
          does |= !target.is_object;
          if (window != ordinary_slot && !target.is_object)
            linked_windows_.set(window).set(placed.node);
        });
    return does;
  }

  /// Goes on from each block for which `takes` is true.
  template <class Test, class Take>
  void flood(holding start, Test wants, Take takes) {
    for (to_read_.push_back(start.range); !to_read_.empty();) {
      const holding next{to_read_.back(), start.node};
      to_read_.pop_back();
      pointers_.for_each_target(next, wants, [&](const block& target, address_range in_use) {
        if (takes(target, in_use)) to_read_.push_back(in_use);
      });
    }
  }

  bool is_unclaimed(const block& target) const {
    const std::uint8_t mark = marks_.get(target.range.begin);
    return !target.is_object && (mark == 0 || mark == suspect_mark);
  }

  bool claim(const block& target, address_range in_use, slot node) {
    if (!is_unclaimed(target)) return false;
    if (marks_.get(target.range.begin) == suspect_mark) {
      sources_.push_back({in_use, node});
      --unreached_suspects_[window_of_block(target)];
    }
    marks_.set(target.range.begin, node);
    reached_bytes_[node] += target.range.size;
    return true;
  }

  void claim_own_blocks(const holding& object) {
    const slot node = object.node;
    const auto has_more_to_find = [&] {
      return linked_windows_[node] || unreached_suspects_[node] > 0;
    };
    if (!has_more_to_find()) return;
    flood(
        object, [&](slot window) { return window == node; },
        [&](const block& target, address_range in_use) {
          return claim(target, in_use, node) && has_more_to_find();
        });
  }

  void take_from_other_windows(holding source) {
    const auto is_of_one_node = [](slot window) {
      return window != ordinary_slot && window != interleaved_slot;
    };
    flood(source, is_of_one_node, [&](const block& target, address_range in_use) {
      if (!claim(target, in_use, source.node)) return false;
      if (const slot window = window_of_block(target); window != source.node) {
        found_.placed_bytes[window] -= std::min(found_.placed_bytes[window], target.range.size);
        count_stray(target, source.node);
      }
      return true;
    });
  }

  /// Where most of a node belongs to objects, two kinds are left out: what statics hold, and small
  /// blocks that no scope can have made. Those are a shared pool's jobs, and may be for anyone.
  void adopt_unreached_suspects() {
    const auto is_mostly_objects = [&](slot node) {
      return node != ordinary_slot && reached_bytes_[node] > found_.placed_bytes[node] / 2;
    };
    const auto is_adoptable = [&](const holding& suspect) {
      constexpr std::size_t largest_job = 1024;
      const bool may_be_job = suspect.range.size <= largest_job && !has_had_scope[suspect.node] &&
                              is_mostly_objects(suspect.node);
      return !may_be_job && marks_.get(suspect.range.begin) == suspect_mark;
    };
    const auto may_be_of_statics = [&](const holding& suspect) {
      return is_adoptable(suspect) && is_mostly_objects(suspect.node);
    };
    if (std::ranges::any_of(suspects_, may_be_of_statics)) {
      explore_from_statics(pointers_, [&](const block& target) {
        if (!is_unclaimed(target)) return false;
        if (is_mostly_objects(window_of_block(target))) marks_.set(target.range.begin, 0);
        return true;
      });
    }
    std::ranges::copy_if(suspects_, std::back_inserter(sources_), is_adoptable);
  }

  void follow_into_ordinary_heap() {
    // One node at a time, since a mark remembers only one.
    std::ranges::sort(sources_, {},
                      [](const holding& one) { return std::pair(one.node, one.range.begin); });
    for (const holding& source : sources_) {
      flood(
          source, [](slot window) { return window == ordinary_slot; },
          [&](const block& target, address_range /*in_use*/) {
            return reach_ordinary(target, source.node);
          });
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
  scan_vector<holding> suspects_;
  std::array<std::size_t, slot_count> unreached_suspects_{};
  std::array<std::size_t, slot_count> reached_bytes_{};
  scan_vector<address_range> to_read_;
  std::bitset<slot_count> linked_windows_;
  findings found_;
};

}  // namespace

findings search_for_strays() noexcept { return search().run(); }

}  // namespace numatype::detail::profiling
