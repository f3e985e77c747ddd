// A byte for every page, which is 0 until it is assigned.
//
// A radix tree like a page table: an entry gives the byte of all its pages, or says that they
// differ. So a range of any size takes few entries. One thread at a time may assign. Any may read
// meanwhile, in a signal handler too: a node is filled before its entry points to it, and is never
// freed.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "base/address_range.hpp"

namespace numatype::detail {

/// All that a `page_map` covers. The kernel maps nothing higher unless it is asked to.
inline constexpr address_range all_addresses{0, std::size_t{1} << 48};

class page_map {
 public:
  struct run {
    address_range range;
    std::uint8_t value;
  };

  std::uint8_t find(std::uintptr_t address) const noexcept {
    return root_.load(std::memory_order_relaxed) != nullptr ? entry_at(address).value : 0;
  }

  /// The longest start of `range` that has one value.
  run first_run(address_range range) const noexcept;

  template <class Visit>
  void for_each_run(address_range range, Visit visit) const {
    while (range.size != 0) {
      const run found = first_run(range);
      visit(found.range, found.value);
      range = {found.range.end(), range.size - found.range.size};
    }
  }

  /// Takes whole pages, and any value but 255. False, with no value changed, if memory is short or
  /// the range is beyond `all_addresses`.
  bool assign(address_range range, std::uint8_t value) noexcept;

  /// Does the part of `assign` that may fail.
  bool prepare(address_range range) noexcept;

  bool was_never_used() const noexcept { return root_.load(std::memory_order_relaxed) == nullptr; }

  /// How many pages differ from the one before. Only for the thread that may assign.
  std::size_t edge_count() const noexcept { return edge_count_; }

  struct node;

 private:
  run entry_at(std::uintptr_t address) const noexcept;
  bool split_at(std::uintptr_t address) noexcept;
  std::size_t edges_touching(address_range range) const noexcept;

  std::atomic<node*> root_ = nullptr;
  std::size_t edge_count_ = 0;
};

}  // namespace numatype::detail
