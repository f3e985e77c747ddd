// Shows the census what `free` and `delete` are given. Built without the plugin.
#include <malloc.h>

#include <cstdlib>
#include <new>

#include "census.hpp"

namespace {

void release(void* block, const void* caller) {
  if (block == nullptr) return;
  if (keep_for_census(block, malloc_usable_size(block), caller)) return;
  // This frees any block, and does not lead back here.
  if (std::realloc(block, 0) != nullptr) std::abort();
}

}  // namespace

extern "C" void free(void* block) noexcept { release(block, __builtin_return_address(0)); }

// numatype places nothing unless `free` is its own function, which is a weak one of this name.
extern "C" [[gnu::alias("free")]] void numatype_free(void* block) noexcept;

// The sized and array forms lead to these two.
void operator delete(void* block) noexcept { release(block, __builtin_return_address(0)); }

void operator delete(void* block, std::align_val_t) noexcept {
  release(block, __builtin_return_address(0));
}
