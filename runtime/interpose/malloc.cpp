// The malloc family: on the thread's current node if it has one, else from the next allocator.
#include <malloc.h>
#include <unistd.h>

#include <bit>
#include <cerrno>
#include <cstdlib>

#include "interposers.hpp"

using namespace numatype::detail;

namespace {

/// The next allocator knows best what to make of a bad alignment.
bool is_placed_request(std::size_t alignment) {
  return this_thread.current != ordinary_slot && std::has_single_bit(alignment);
}

void* fail_for_size() {
  errno = ENOMEM;
  return nullptr;
}

}  // namespace

extern "C" {

[[gnu::weak]] void* numatype_malloc(std::size_t size) noexcept {
  const slot place = this_thread.current;
  if (place == ordinary_slot) [[likely]]
    return process.next.malloc(size);
  return allocate_quickly<allocate>(size, place, this_thread.caches[place]);
}

[[gnu::weak]] void numatype_free(void* block) noexcept {
  if (is_reserved(block)) [[likely]]
    return release_quickly(block);
  process.next.free(block);
}

[[gnu::weak]] void* numatype_calloc(std::size_t count, std::size_t size) noexcept {
  const slot place = this_thread.current;
  return place == ordinary_slot ? process.next.calloc(count, size)
                                : allocate_zeroed(place, count, size);
}

// A block stays with its node, whoever asks.
[[gnu::weak]] void* numatype_realloc(void* block, std::size_t size) noexcept {
  if (window_of(block) != ordinary_slot) return reallocate(block, size);
  return block == nullptr ? NUMATYPE_PUBLIC(malloc)(size) : process.next.realloc(block, size);
}

[[gnu::weak, gnu::alias("numatype_malloc")]] void* malloc(std::size_t) noexcept;
[[gnu::weak, gnu::alias("numatype_free")]] void free(void*) noexcept;
[[gnu::weak, gnu::alias("numatype_calloc")]] void* calloc(std::size_t, std::size_t) noexcept;
[[gnu::weak, gnu::alias("numatype_realloc")]] void* realloc(void*, std::size_t) noexcept;

[[gnu::weak]] void* reallocarray(void* block, std::size_t count, std::size_t size) noexcept {
  std::size_t total = 0;
  if (__builtin_mul_overflow(count, size, &total)) return fail_for_size();
  return NUMATYPE_PUBLIC(realloc)(block, total);
}

[[gnu::weak]] void free_sized(void* block, std::size_t /*size*/) noexcept {
  NUMATYPE_PUBLIC(free)(block);
}

[[gnu::weak]] void free_aligned_sized(void* block, std::size_t /*alignment*/,
                                      std::size_t /*size*/) noexcept {
  NUMATYPE_PUBLIC(free)(block);
}

[[gnu::weak]] void* memalign(std::size_t alignment, std::size_t size) noexcept {
  if (!is_placed_request(alignment)) return process.next.memalign(alignment, size);
  return allocate_aligned(this_thread.current, size, alignment);
}

[[gnu::weak]] void* aligned_alloc(std::size_t alignment, std::size_t size) noexcept {
  if (!is_placed_request(alignment)) return process.next.aligned_alloc(alignment, size);
  return allocate_aligned(this_thread.current, size, alignment);
}

[[gnu::weak]] int posix_memalign(void** result, std::size_t alignment, std::size_t size) noexcept {
  if (!is_placed_request(alignment) || alignment < sizeof(void*)) {
    return process.next.posix_memalign(result, alignment, size);
  }
  void* block = allocate_aligned(this_thread.current, size, alignment);
  if (block == nullptr) return ENOMEM;
  *result = block;
  return 0;
}

[[gnu::weak]] void* valloc(std::size_t size) noexcept {
  return NUMATYPE_PUBLIC(memalign)(getpagesize(), size);
}

[[gnu::weak]] void* pvalloc(std::size_t size) noexcept {
  const std::size_t page = getpagesize();
  const std::size_t rounded = (size + page - 1) & ~(page - 1);
  return rounded < size ? fail_for_size() : NUMATYPE_PUBLIC(memalign)(page, rounded);
}

[[gnu::weak]] std::size_t malloc_usable_size(void* block) noexcept {
  return window_of(block) != ordinary_slot ? usable_size(block) : process.next.usable_size(block);
}
}
