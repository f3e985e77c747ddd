// Remembers addresses at one bit for each word of the pages that they are in.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <unordered_map>
#include <utility>

#include "base/address_range.hpp"
#include "pair_hash.hpp"

namespace numatype::detail::auditing {

/// A set of (address, tag). Addresses within one word count as the same, which suits blocks and
/// any object that holds a pointer.
class address_set {
 public:
  address_set() = default;
  address_set(const address_set&) = delete;
  address_set& operator=(const address_set&) = delete;

  bool contains(const void* address, std::uintptr_t tag) {
    const std::uintptr_t word = reinterpret_cast<std::uintptr_t>(address) / word_size;
    return (bits_around(word, tag) >> word % 64 & 1) != 0;
  }

  /// Returns whether the entry is new.
  bool insert(const void* address, std::uintptr_t tag) {
    return insert({reinterpret_cast<std::uintptr_t>(address), 1}, tag) != 0;
  }

  /// Returns how many of the bytes are new, to the nearest word.
  std::size_t insert(address_range range, std::uintptr_t tag) {
    const std::uintptr_t end = round_up(range.end(), word_size) / word_size;
    std::size_t added = 0;
    for (std::uintptr_t word = range.begin / word_size; word < end;) {
      const std::size_t count = std::min(end - word, 64 - word % 64);
      const std::uint64_t mask = ~std::uint64_t{0} >> (64 - count) << word % 64;
      std::uint64_t& bits = bits_around(word, tag);
      added += std::popcount(mask & ~bits);
      bits |= mask;
      word += count;
    }
    return std::min(added * word_size, range.size);
  }

 private:
  static constexpr std::size_t word_size = sizeof(void*);
  static constexpr std::size_t words_per_page = 512;

  using key = std::pair<std::uintptr_t, std::uintptr_t>;
  using page = std::array<std::uint64_t, words_per_page / 64>;

  std::uint64_t& bits_around(std::uintptr_t word, std::uintptr_t tag) {
    const key wanted{word / words_per_page, tag};
    if (latest_ == nullptr || latest_key_ != wanted) {
      latest_ = &pages_[wanted];
      latest_key_ = wanted;
    }
    return (*latest_)[word % words_per_page / 64];
  }

  std::unordered_map<key, page, pair_hash> pages_;
  key latest_key_;
  page* latest_ = nullptr;
};

}  // namespace numatype::detail::auditing
