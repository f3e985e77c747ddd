// mimalloc 3.2 and later: an arena has one heap, in which each thread has a share, its "theap".
#include "heap/mimalloc/library.hpp"
#include "heap/mimalloc/version_3.hpp"

namespace numatype::detail::arena {
namespace {

mi_theap_t* native(heap* source) { return reinterpret_cast<mi_theap_t*>(source); }

}  // namespace

constinit const traits limits = version_3_limits;

void set_options() noexcept {
  set_version_3_options();
  // In KiB. 3.2 would decommit only whole huge pages.
  mi_option_set(mi_option_minimal_purge_size, 64);
}

void on_refusal() noexcept {}

std::optional<handle> adopt(address_range range, users allowed) noexcept {
  const mi_arena_id_t id = manage(range, allowed);
  if (id == nullptr) return std::nullopt;
  mi_heap_t* shared = mi_heap_new_in_arena(id);
  if (shared == nullptr) return std::nullopt;
  return reinterpret_cast<handle>(shared);
}

heap* open_heap(handle source) noexcept {
  return reinterpret_cast<heap*>(mi_heap_theap(reinterpret_cast<mi_heap_t*>(source)));
}

void* allocate(heap* source, std::size_t size) noexcept {
  return mi_theap_malloc(native(source), size);
}

void* allocate_aligned(heap* source, std::size_t size, std::size_t alignment) noexcept {
  constexpr std::size_t native_alignment_limit = 64 * 1024;
  if (alignment <= native_alignment_limit) {
    return mi_theap_malloc_aligned(native(source), size, alignment);
  }
  // A block that had to be shifted, as the odd offset ensures, may be freed through any address
  // in its first 4 MiB.
  void* whole = mi_theap_malloc(native(source), 16);
  if (whole == nullptr) return nullptr;
  mi_heap_t* shared = mi_heap_of(whole);
  mi_free(whole);
  whole = mi_heap_malloc_aligned_at(shared, size + alignment, 32, 16);
  return reinterpret_cast<void*>(round_up(reinterpret_cast<std::uintptr_t>(whole), alignment));
}

void free(void* block) noexcept { mi_free(block); }

std::size_t usable_size(const void* block) noexcept { return mi_usable_size(block); }

void release_pages(when /*time*/) noexcept {}  // Its delay ends at any thread's collection.

void collect(heap* source) noexcept { mi_theap_collect(native(source), /*force=*/false); }

void collect_unowned(heap* any, when time) noexcept {
  mi_theap_collect(native(any), /*force=*/time == when::at_once);
}

}  // namespace numatype::detail::arena
