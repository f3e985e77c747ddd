// A snapshot of what the process has mapped, so that a walk never reads where it must not.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/address_range.hpp"

namespace numatype::detail::auditing {

inline address_range bytes_at(const void* address, std::size_t size) {
  return {reinterpret_cast<std::uintptr_t>(address), size};
}

inline bool holds(address_range range, const void* address) {
  return range.contains(reinterpret_cast<std::uintptr_t>(address));
}

class address_space {
 public:
  address_space();

  /// False without /proc.
  [[nodiscard]] bool is_known() const { return !readable_.empty(); }

  [[nodiscard]] bool is_readable(const void* address, std::size_t size) const;

  /// In the program or one of its libraries: a global, a literal or a vtable.
  [[nodiscard]] bool is_static(const void* address) const;

  /// Where no allocator's block can be: static storage, a known stack or a mapped file, unless a
  /// `placed_range` holds it.
  [[nodiscard]] bool is_outside_heaps(const void* address) const;

 private:
  void read_mappings();

  // Each is sorted and free of overlaps.
  std::vector<address_range> readable_;
  std::vector<address_range> static_;
  std::vector<address_range> outside_heaps_;
};

}  // namespace numatype::detail::auditing
