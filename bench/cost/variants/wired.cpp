// The ideal: no plugin, and operator new goes straight to one exclusive mimalloc arena.
#include <mimalloc.h>

#include <cstddef>
#include <cstdint>
#include <new>

#include "cost/placement.hpp"
#include "cost/variants/variant.hpp"

namespace {

constexpr std::size_t arena_size = std::size_t{1} << 30U;

// One for each thread, as a heap must be in any program that has threads.
thread_local mi_heap_t* heap = nullptr;
mi_arena_id_t arena;

[[gnu::noinline]] void* first_new(std::size_t size) {
  const int error = mi_reserve_os_memory_ex(arena_size, /*commit=*/true, /*allow_large=*/false,
                                            /*exclusive=*/true, &arena);
  cost::require(error == 0, "cannot reserve an arena");
  heap = mi_heap_new_in_arena(arena);
  return mi_heap_alloc_new(heap, size);
}

bool in_arena(const void* block) {
  std::size_t size = 0;
  const auto start = reinterpret_cast<std::uintptr_t>(mi_arena_area(arena, &size));
  return reinterpret_cast<std::uintptr_t>(block) - start < size;
}

}  // namespace

void* operator new(std::size_t size) {
  return heap != nullptr ? mi_heap_alloc_new(heap, size) : first_new(size);
}
void* operator new[](std::size_t size) { return operator new(size); }
void operator delete(void* block) noexcept { mi_free(block); }
void operator delete(void* block, std::size_t /*size*/) noexcept { mi_free(block); }
void operator delete[](void* block) noexcept { mi_free(block); }
void operator delete[](void* block, std::size_t /*size*/) noexcept { mi_free(block); }

void cost::run_variant(std::uint64_t rounds) {
  const auto subject = linked_workload.ordinary();
  for (const void* block : measure(*subject, rounds)) {
    require(in_arena(block), "a block is outside the arena");
  }
}
