// tbbmalloc's own interface, which `tbb::scalable_allocator` calls. While a node is current it
// gives placed blocks. The functions that free and resize them were diverted at start-up.
//
// A request that tbbmalloc would refuse goes to it, so that the error is its own.
#include <algorithm>
#include <array>
#include <bit>
#include <cerrno>

#include "base/quick_paths.hpp"
#include "lifecycle/diversions/loaded_objects.hpp"
#include "lifecycle/diversions/redirect.hpp"
#include "lifecycle/lifecycle.hpp"

namespace numatype::detail {
namespace {

struct scalable_functions {
  original<void*(std::size_t)> malloc;
  original<void*(std::size_t, std::size_t)> calloc;
  original<void*(void*, std::size_t)> realloc;
  original<void*(std::size_t size, std::size_t alignment)> aligned_malloc;
  original<void*(void*, std::size_t size, std::size_t alignment)> aligned_realloc;
  original<int(void**, std::size_t alignment, std::size_t size)> posix_memalign;
};

constinit scalable_functions real{};

bool is_placed_request(std::size_t size, std::size_t alignment) {
  return this_thread.current != ordinary_slot && size != 0 && std::has_single_bit(alignment);
}

void* placing_malloc(std::size_t size) {
  const slot place = this_thread.current;
  if (place == ordinary_slot) return real.malloc(size);
  return allocate_quickly<allocate>(size, place, this_thread.caches[place]);
}

void* placing_calloc(std::size_t count, std::size_t size) {
  const slot place = this_thread.current;
  return place == ordinary_slot ? real.calloc(count, size) : allocate_zeroed(place, count, size);
}

void* placing_realloc(void* block, std::size_t size) {
  return block == nullptr ? placing_malloc(size) : real.realloc(block, size);
}

void* placing_aligned_malloc(std::size_t size, std::size_t alignment) {
  if (!is_placed_request(size, alignment)) return real.aligned_malloc(size, alignment);
  return allocate_aligned(this_thread.current, size, alignment);
}

void* placing_aligned_realloc(void* block, std::size_t size, std::size_t alignment) {
  if (block != nullptr || !is_placed_request(size, alignment)) {
    return real.aligned_realloc(block, size, alignment);
  }
  return allocate_aligned(this_thread.current, size, alignment);
}

int placing_posix_memalign(void** result, std::size_t alignment, std::size_t size) {
  if (!is_placed_request(size, alignment) || alignment < sizeof(void*)) {
    return real.posix_memalign(result, alignment, size);
  }
  void* block = allocate_aligned(this_thread.current, size, alignment);
  if (block == nullptr) return ENOMEM;
  *result = block;
  return 0;
}

bool has_diverted_frees(const elf_object& tbbmalloc) {
  const auto is_diverted = [&](const symbol_name& name) {
    const std::uintptr_t function = function_in(tbbmalloc, name);
    return function != 0 && !tbbmalloc.holds(function);
  };
  return is_diverted("scalable_free") && is_diverted("scalable_aligned_free");
}

const placing_hook place_scalable_blocks([] {
  const auto is_tbbmalloc = [](const elf_object& one) { return one.defines("scalable_malloc"); };
  const auto tbbmalloc = std::ranges::find_if(initial_objects(), is_tbbmalloc);
  if (tbbmalloc == initial_objects().end() || !has_diverted_frees(*tbbmalloc)) return;

  const auto functions = std::to_array<redirection>(
      {{"scalable_malloc", placing_malloc, real.malloc},
       {"scalable_calloc", placing_calloc, real.calloc},
       {"scalable_realloc", placing_realloc, real.realloc},
       {"scalable_aligned_malloc", placing_aligned_malloc, real.aligned_malloc},
       {"scalable_aligned_realloc", placing_aligned_realloc, real.aligned_realloc},
       {"scalable_posix_memalign", placing_posix_memalign, real.posix_memalign}});
  redirect(functions);
  // The proxy is the program's malloc. What it is asked for is ordinary, whichever node is current.
  for (const elf_object& object : initial_objects()) {
    if (!object.defines("__TBB_malloc_proxy")) continue;
    for (const redirection& function : functions) restore_calls_from(object, function);
  }
});

}  // namespace
}  // namespace numatype::detail
