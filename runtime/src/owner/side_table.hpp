// The tracked ranges: objects that belong to a node although they do not lie in its window.
//
// A radix tree over addresses. Each tile of each level has a list of the ranges that touch it and
// are too large for the level below, so a range is in at most two lists and every list is short.
// A range is one atomic word that never moves, and nothing is ever freed. Hence no operation takes
// a lock or calls malloc, and `find` writes nothing. Threads may not change one range at once.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>

#include "base/tracked_filter.hpp"

namespace numatype::detail {

class side_table {
 public:
  /// It ignores any range above these.
  static constexpr unsigned address_bits = 48;

  struct range {
    std::uintptr_t begin;
    std::size_t size;
    unsigned answer;  ///< 1 to 63.
  };

  /// The filter is kept in step with the table.
  constexpr explicit side_table(tracked_filter& filter) noexcept : filter_(filter) {}

  enum class insertion { present, added, out_of_memory };

  /// Drops the ranges that it overlaps without nesting: objects cannot do that, so their
  /// destructors never ran.
  insertion insert(range added) noexcept;

  void erase(range removed) noexcept;

  /// The answer of the innermost range that holds `address`, or 0.
  unsigned find(std::uintptr_t address) const noexcept;

  /// That range, or an empty one. Of a range that crosses a multiple of 128 MiB, only one side.
  range find_range(std::uintptr_t address) const noexcept;

  /// Whether one range holds both addresses. Two that meet at a multiple of 128 MiB count as one.
  bool holds_both(std::uintptr_t one, std::uintptr_t other) const noexcept;

  /// Erases the larger ranges that `inner` lies in.
  void erase_around(range inner) noexcept;

  /// A range that crosses a multiple of 128 MiB comes in pieces.
  using visitor = void(range each, void* context);
  void for_each(visitor* visit, void* context) const noexcept;

  struct tile;
  struct top_level;

 private:
  insertion insert_piece(range piece) noexcept;
  void erase_piece(range piece) noexcept;
  void drop_ranges_across(range piece) noexcept;

  tracked_filter& filter_;
  std::atomic<top_level*> top_ = nullptr;
};

}  // namespace numatype::detail
