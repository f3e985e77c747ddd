// A vector for the scanner's helper, which may not call malloc.
#pragma once

#include <cstddef>
#include <vector>

#include "base/permanent_memory.hpp"
#include "features/profile/strays/scanner.hpp"

namespace numatype::detail::profiling {

template <class T>
struct mapping_allocator {
  using value_type = T;

  mapping_allocator() = default;
  template <class U>
  mapping_allocator(const mapping_allocator<U>& /*other*/) noexcept {}

  T* allocate(std::size_t count) noexcept {
    void* storage = map_zeros(count * sizeof(T));
    if (storage == nullptr) abandon_scan();
    return static_cast<T*>(storage);
  }

  void deallocate(T* storage, std::size_t count) noexcept {
    unmap_zeros(storage, count * sizeof(T));
  }

  bool operator==(const mapping_allocator&) const = default;
};

template <class T>
using scan_vector = std::vector<T, mapping_allocator<T>>;

}  // namespace numatype::detail::profiling
