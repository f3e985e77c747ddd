// A snapshot of what the process has mapped, so that a walk never reads where it must not.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <vector>

#include "base/address_range.hpp"
#include "fault_guard.hpp"

namespace numatype::detail::auditing {

inline address_range bytes_at(const void* address, std::size_t size) {
  return {reinterpret_cast<std::uintptr_t>(address), size};
}

inline bool holds(address_range range, const void* address) {
  return range.contains(reinterpret_cast<std::uintptr_t>(address));
}

/// By integers, since `address` may be garbage.
inline const void* offset_by(const void* address, std::size_t bytes) {
  return reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(address) + bytes);
}

inline std::size_t distance(const void* from, const void* to) {
  return reinterpret_cast<std::uintptr_t>(to) - reinterpret_cast<std::uintptr_t>(from);
}

class address_space {
 public:
  explicit address_space(const fault_guard& guard);

  /// False without /proc.
  [[nodiscard]] bool is_known() const { return !readable_.empty(); }

  [[nodiscard]] bool is_readable(const void* address, std::size_t size) const;

  /// Nothing if it is not readable, or no longer: other threads go on freeing memory.
  template <class T>
  [[nodiscard]] std::optional<T> load(const void* address) const {
    T value;
    const auto copy = [&] { std::memcpy(static_cast<void*>(&value), address, sizeof(T)); };
    if (!is_readable(address, sizeof(T)) || !guard_.survives(copy)) return std::nullopt;
    return value;
  }

  /// In the program or one of its libraries: a global, a literal or a vtable.
  [[nodiscard]] bool is_static(const void* address) const;

  /// Where no allocator's block can be: static storage, a known stack or a mapped file, unless a
  /// `placed_range` holds it.
  [[nodiscard]] bool is_outside_heaps(const void* address) const;

 private:
  void read_mappings();

  const fault_guard& guard_;
  // Each is sorted and free of overlaps.
  std::vector<address_range> readable_;
  std::vector<address_range> static_;
  std::vector<address_range> outside_heaps_;
};

}  // namespace numatype::detail::auditing
