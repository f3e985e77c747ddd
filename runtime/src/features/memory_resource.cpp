// The blocks of numatype::memory_resource and of umf_alloc. The plugin does not see this code, so
// no owner has a say.
#include <algorithm>
#include <bit>
#include <new>
#include <numatype/memory_resource.hpp>
#include <umf_numa_allocator.hpp>

#include "base/runtime_section.hpp"
#include "lifecycle/lifecycle.hpp"

namespace numatype::detail {
namespace {

bool is_over_aligned(std::size_t alignment) { return alignment > __STDCPP_DEFAULT_NEW_ALIGNMENT__; }

}  // namespace

void* new_on_node(int k, std::size_t size, std::size_t alignment) {
  const current_slot_override on(slot_to_place_on(k));
  if (is_over_aligned(alignment)) return ::operator new(size, std::align_val_t{alignment});
  // An allocator may align a block to no more than its size.
  return ::operator new(size < alignment ? alignment : size);
}

void delete_on_node(void* block, std::size_t alignment) noexcept {
  if (is_over_aligned(alignment)) return ::operator delete(block, std::align_val_t{alignment});
  ::operator delete(block);
}

void* malloc_on_node(int k, std::size_t size, std::size_t alignment) noexcept {
  if (alignment > SIZE_MAX / 2) return nullptr;
  alignment = std::bit_ceil(std::max(alignment, sizeof(void*)));
  const current_slot_override on(slot_to_place_on(k));
  if (!is_over_aligned(alignment)) return std::malloc(std::max(size, alignment));
  void* block = nullptr;
  return posix_memalign(&block, alignment, size) == 0 ? block : nullptr;
}

}  // namespace numatype::detail
