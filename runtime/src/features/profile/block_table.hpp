// Where every live block begins, and its size, whichever allocator made it.
//
// A block's entry is written only by the thread that allocates or frees it, so with no lock. A scan
// reads entries that may be changing, and must bear a block that is gone.
#pragma once

#include <cstdint>

#include "features/profile/address_table.hpp"

namespace numatype::detail::profiling {

struct block {
  address_range range;  ///< Empty for no block. The size is rounded up to whole words.
  bool is_sampled = false;
  bool is_object = false;  ///< A `numa<>`, or made by `make_on`.
  bool is_mapping = false;

  explicit operator bool() const noexcept { return range.size != 0; }
};

class block_table {
 public:
  static constexpr std::size_t alignment = 16;
  static constexpr std::size_t smallest_large_size = 512;

  bool open() noexcept { return small_.open() && large_.open(); }

  void add(const block& added) noexcept {
    if (added.range.size >= smallest_large_size) return add_large(added);
    small_.set(added.range.begin, added.range.size / sizeof(void*) << size_shift | flags_of(added));
  }

  block at(std::uintptr_t begin) const noexcept {
    if (begin % alignment != 0) return {};
    if (const std::uint8_t entry = small_.get(begin)) return small_block(begin, entry);
    const block large = large_block(begin, large_.get(begin));
    return large.range.begin == begin ? large : block{};
  }

  void remove(const block& removed) noexcept {
    const std::uintptr_t begin = removed.range.begin;
    removed.range.size < smallest_large_size ? small_.set(begin, 0) : large_.set(begin, 0);
  }

  block small_block_holding(std::uintptr_t address) const noexcept;

  /// An address outside the result is in no small block, and in none of `large`.
  address_range bounds(std::span<const block> large) const noexcept;

  template <class Test, class Visit>
  void for_each_small(Test wants_region, Visit visit) const {
    small_.for_each(wants_region, [&](auto at, auto entry) { visit(small_block(at, entry)); });
  }

  template <class Visit>
  void for_each_large(Visit visit) const {
    large_.for_each([](address_range) { return true; },
                    [&](auto at, auto entry) { visit(large_block(at, entry)); });
  }

 private:
  // An entry is the size in words, above two flags. A large one adds a third, and the place where
  // the block begins in its step.
  static constexpr unsigned size_shift = 2;
  static constexpr unsigned mapping_shift = 55;
  static constexpr unsigned offset_shift = 56;

  static unsigned flags_of(const block& one) noexcept {
    return (one.is_sampled ? 1 : 0) | (one.is_object ? 2 : 0);
  }

  static block small_block(std::uintptr_t begin, std::uint64_t entry) noexcept {
    return {{begin, (entry >> size_shift) * sizeof(void*)}, (entry & 1) != 0, (entry & 2) != 0};
  }

  static block large_block(std::uintptr_t nearby, std::uint64_t entry) noexcept {
    const std::uintptr_t step = nearby / smallest_large_size * smallest_large_size;
    block found = small_block(step + (entry >> offset_shift) * alignment,
                              entry % (std::uint64_t{1} << mapping_shift));
    found.is_mapping = (entry >> mapping_shift & 1) != 0;
    return found;
  }

  void add_large(block added) noexcept;

  address_table<std::uint8_t, 4> small_;
  address_table<std::uint64_t, 9> large_;
};

[[gnu::visibility("hidden")]] inline constinit block_table live_blocks;

}  // namespace numatype::detail::profiling
