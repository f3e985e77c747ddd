// What the parts of the interposer object share. They are compiled as one unit.
//
// Every public definition is weak, and yields to the program's own. Nothing here may need the C++
// library, so that a C executable can link it. The first few lines of most functions run for every
// allocation or guard in the program: read the disassembly after changing them.
#pragma once

#include <cstddef>
#include <new>

#include "../src/shared_state.hpp"

// The interposers' own names, by which start-up tells whether the public names are still theirs.
#pragma GCC visibility push(hidden)
extern "C" {
void* numatype_malloc(std::size_t size) noexcept;
void* numatype_calloc(std::size_t count, std::size_t size) noexcept;
void* numatype_realloc(void* block, std::size_t size) noexcept;
void numatype_free(void* block) noexcept;

void* numatype_new(std::size_t size);
void* numatype_new_array(std::size_t size);
void* numatype_new_aligned(std::size_t size, std::align_val_t alignment);
void* numatype_new_array_aligned(std::size_t size, std::align_val_t alignment);
void numatype_delete(void* block) noexcept;
void numatype_delete_array(void* block) noexcept;
void numatype_delete_aligned(void* block, std::align_val_t alignment) noexcept;
void numatype_delete_array_aligned(void* block, std::align_val_t alignment) noexcept;
}
#pragma GCC visibility pop

namespace numatype::detail {

[[gnu::always_inline]] inline bool likely(bool condition) { return __builtin_expect(condition, 1); }

// These two keep the registers that they need out of their callers' other paths.

template <form Kind>
[[gnu::noinline]] static void* ordinary_new(std::size_t size) {
  void* block = process.ordinary_new[Kind](size);
  return likely(block != nullptr) ? block : new_on(size, ordinary_slot, Kind);
}

template <form Kind>
[[gnu::always_inline]] inline void* placed_new(std::size_t size, slot place) {
  thread_heap* heap = this_thread.heaps[place];
  if (likely(heap != nullptr && is_small(size))) {
    void* block = process.allocate_small(heap, size);
    if (likely(block != nullptr)) return block;
  }
  return new_on(size, place, Kind);
}

}  // namespace numatype::detail
