// The library's half of the interposers for mappings.
#pragma once

#include <sys/types.h>

#include <cstddef>

namespace numatype::detail {

/// The functions that the program would have called without numatype.
using mmap_function = void*(void*, std::size_t, int, int, int, off_t);
using munmap_function = int(void*, std::size_t);
using mremap_function = void*(void*, std::size_t, std::size_t, int, ...);

/// MREMAP_DONTUNMAP, which older C libraries do not name.
inline constexpr int keeps_old_mapping = 4;

struct mmap_call {
  void* address;
  std::size_t size;
  int protection;
  int flags;
  int file;
  off_t offset;
};

struct mremap_call {
  void* address;
  std::size_t old_size;
  std::size_t new_size;
  int flags;
  void* new_address;
};

#pragma GCC visibility push(default)
inline namespace abi2 {

// Each calls `next`, and leaves its result and errno as they are. `caller` is a return address.
void* map_for_program(const mmap_call& call, mmap_function* next, const void* caller) noexcept;
void* remap_for_program(const mremap_call& call, mremap_function* next) noexcept;
int unmap_for_program(void* address, std::size_t size, munmap_function* next) noexcept;

}  // namespace abi2
#pragma GCC visibility pop

}  // namespace numatype::detail
