#pragma once

#include <cstddef>
#include <iosfwd>
#include <numatype/nodes.hpp>
#include <vector>

namespace numatype {

/// Where placed memory is, as the kernel tells it.
struct usage {
  struct entry {
    int logical_node;   ///< 0 to 31, or `interleaved`.
    int physical_node;  ///< -1 if the kernel may not be asked.
    std::size_t resident_bytes;
  };

  /// Sorted by logical node, with `interleaved` last, and then by physical node. None is empty.
  std::vector<entry> entries;

  std::size_t resident_bytes(int k) const noexcept {
    std::size_t total = 0;
    for (const entry& part : entries) total += part.logical_node == k ? part.resident_bytes : 0;
    return total;
  }

  std::size_t resident_bytes(int k, int physical) const noexcept {
    for (const entry& part : entries) {
      if (part.logical_node == k && part.physical_node == physical) return part.resident_bytes;
    }
    return 0;
  }
};

namespace detail {

struct usage_line {
  char text[80];
};

/// Stores at most `capacity` entries, and returns how many there are.
[[gnu::visibility("default")]] std::size_t read_usage(usage::entry* entries,
                                                      std::size_t capacity) noexcept;
[[gnu::visibility("default")]] usage_line describe(const usage::entry& entry) noexcept;

}  // namespace detail

/// Counts the resident pages of every window. Takes time in proportion to them.
inline usage stats() {
  usage result;
  for (std::size_t count = 64; count > result.entries.size();) {
    result.entries.resize(count);
    count = detail::read_usage(result.entries.data(), count);
    if (count < result.entries.size()) result.entries.resize(count);
  }
  return result;
}

/// One line for each entry.
template <class Traits>
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out,
                                             const usage& report) {
  for (const usage::entry& entry : report.entries) out << detail::describe(entry).text << '\n';
  return out;
}

}  // namespace numatype
