// NUMATyping's three calls into UMF, on numatype's heaps.
#pragma once

#include <unistd.h>

#include <cassert>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <numa_nodemap.hpp>

namespace numatype::detail {

[[gnu::visibility("default")]] void* malloc_on_node(int k, std::size_t size,
                                                    std::size_t alignment) noexcept;

}  // namespace numatype::detail

/// The heaps need no setting up.
inline void umf_alloc_init() noexcept {}

/// A block on logical node `k`, or null if there is no memory. An alignment that is no power of two
/// is rounded up to one.
inline void* umf_alloc(unsigned k, std::size_t size, std::size_t alignment) {
  return numatype::detail::malloc_on_node(
      numatype::detail::checked_logical_node("umf_alloc", static_cast<int>(k)), size, alignment);
}

/// The node is found from the address.
inline void umf_free(unsigned /*k*/, void* block) noexcept { std::free(block); }
