// Shows the census the blocks of oneTBB's containers, which never reach `free`. The linker's --wrap
// leads the containers' calls here. Built without the plugin.
#include <map>
#include <mutex>

#include "census.hpp"

#define TBB_FUNCTION(prefix, name) asm(prefix "_ZN3tbb6detail2r1" name)

void* real_allocate(std::size_t) TBB_FUNCTION("__real_", "15allocate_memoryEm");
void* wrap_allocate(std::size_t) TBB_FUNCTION("__wrap_", "15allocate_memoryEm");
void* real_allocate_aligned(std::size_t) TBB_FUNCTION("__real_", "22cache_aligned_allocateEm");
void* wrap_allocate_aligned(std::size_t) TBB_FUNCTION("__wrap_", "22cache_aligned_allocateEm");
void real_free(void*) TBB_FUNCTION("__real_", "17deallocate_memoryEPv");
void wrap_free(void*) TBB_FUNCTION("__wrap_", "17deallocate_memoryEPv");
void real_free_aligned(void*) TBB_FUNCTION("__real_", "24cache_aligned_deallocateEPv");
void wrap_free_aligned(void*) TBB_FUNCTION("__wrap_", "24cache_aligned_deallocateEPv");

namespace {

std::mutex mutex;
// Nothing is erased, or the census would count this table's own blocks.
std::map<void*, std::size_t> sizes;

void* remember(void* block, std::size_t size) {
  const std::lock_guard lock(mutex);
  sizes[block] = size;
  return block;
}

bool keep(void* block, const void* caller) {
  const std::lock_guard lock(mutex);
  return block != nullptr && keep_for_census(block, sizes.at(block), caller);
}

}  // namespace

void* wrap_allocate(std::size_t size) { return remember(real_allocate(size), size); }

void* wrap_allocate_aligned(std::size_t size) {
  return remember(real_allocate_aligned(size), size);
}

void wrap_free(void* block) {
  if (!keep(block, __builtin_return_address(0))) real_free(block);
}

void wrap_free_aligned(void* block) {
  if (!keep(block, __builtin_return_address(0))) real_free_aligned(block);
}
