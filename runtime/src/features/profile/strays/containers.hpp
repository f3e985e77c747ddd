// The part of a standard container's storage that is in use. What lies beyond it is left over from
// earlier elements, and may point to memory that now belongs to anyone.
//
// There are no types here. Each function says whether some words look like such a container, whose
// first word points to the start of `storage`.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>

#include "base/address_range.hpp"

namespace numatype::detail::profiling {

using word = std::uintptr_t;

inline address_range between(word begin, word end) { return {begin, end - begin}; }

/// Allows for an allocator's rounding.
inline bool fills(std::size_t bytes, address_range storage) {
  if (bytes > storage.size || bytes < storage.size / 2) return false;
  return storage.size - bytes <= storage.size / 4 + 2 * sizeof(word);
}

/// A vector has three pointers. A string has a pointer, a length and a capacity.
inline std::optional<address_range> elements_of_array(std::span<const word> words,
                                                      address_range storage) {
  if (words.size() < 3 || words[1] > words[2]) return std::nullopt;
  if (words[0] <= words[1] && fills(words[2] - words[0], storage))
    return between(words[0], words[1]);
  constexpr std::size_t longest_inner_string = 15;
  if (words[2] > longest_inner_string && fills(words[2], storage))
    return address_range{words[0], words[1]};
  return std::nullopt;
}

/// As libstdc++ lays it out.
struct deque_layout {
  struct iterator {
    word element, chunk, chunk_end, map_entry;

    bool is_valid() const { return chunk <= element && element < chunk_end; }
  };

  word map, map_length;
  iterator first, last;

  bool has_one_chunk() const { return first.map_entry == last.map_entry; }

  address_range inner_map_entries() const {
    return has_one_chunk() ? address_range{map, 0}
                           : between(first.map_entry + sizeof(word), last.map_entry);
  }

  address_range elements_in_first_chunk() const {
    return between(first.element, has_one_chunk() ? last.element : first.chunk_end);
  }

  address_range elements_in_last_chunk() const { return between(last.chunk, last.element); }
};

inline std::optional<deque_layout> as_deque(std::span<const word> words, address_range map) {
  if (words.size() < sizeof(deque_layout) / sizeof(word)) return std::nullopt;
  if (!fills(words[1] * sizeof(word), map)) return std::nullopt;
  const deque_layout found{words[0],
                           words[1],
                           {words[2], words[3], words[4], words[5]},
                           {words[6], words[7], words[8], words[9]}};
  const bool is_deque = found.first.is_valid() && found.last.is_valid() &&
                        map.contains(found.first.map_entry) && map.contains(found.last.map_entry) &&
                        std::pair(found.first.map_entry, found.first.element) <=
                            std::pair(found.last.map_entry, found.last.element);
  return is_deque ? std::optional(found) : std::nullopt;
}

}  // namespace numatype::detail::profiling
