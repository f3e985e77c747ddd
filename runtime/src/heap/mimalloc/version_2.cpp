// mimalloc 2: a thread has heaps of its own, which take segments of 32 MiB from the arenas.
#include "heap/mimalloc/library.hpp"

namespace numatype::detail::arena {
namespace {

mi_heap_t* native(heap* source) { return reinterpret_cast<mi_heap_t*>(source); }

}  // namespace

constinit const traits limits{.count_limit = 64,
                              .first_size_limit = SIZE_MAX,
                              .size_limit = SIZE_MAX,
                              .heaps_hoard = true,
                              .commits_again = MIMALLOC_RELEASE < 20100};

void set_options() noexcept {
  mi_option_set(mi_option_eager_commit, 0);
  // Delayed, an empty segment would be released only when some other segment is freed.
#if MIMALLOC_RELEASE < 20100
  mi_option_set(mi_option_segment_decommit_delay, 0);
#else
  mi_option_set(mi_option_arena_purge_mult, 0);
  mi_option_set(mi_option_arena_reserve, 0);
  release_pages(when::after_a_delay);
#endif
#if MIMALLOC_RELEASE >= 20104
  // Or a thread that frees one block would keep its segment from those that allocate there.
  mi_option_set(mi_option_abandoned_reclaim_on_free, 0);
#endif
}

void on_refusal() noexcept {}

std::optional<handle> adopt(address_range range, users allowed) noexcept {
  mi_arena_id_t id{};
  if (!mi_manage_os_memory_ex(range.pointer(), range.size, /*is_committed=*/false,
                              /*is_large=*/false, /*is_zero=*/true, any_node,
                              allowed == users::its_heaps, &id)) {
    return std::nullopt;
  }
  // Each try walks a segment of a dead thread, in any arena. With too few, a new thread misses
  // those of its own. The ids count from 1.
  mi_option_set(mi_option_max_segment_reclaim, 8L * id);
  return id;
}

heap* open_heap(handle source) noexcept {
  // The next call would crash if there were no memory for the thread's own tables. This one fails.
  void* probe = mi_malloc(1);
  if (probe == nullptr) return nullptr;
  mi_heap_t* opened = mi_heap_new_in_arena(static_cast<mi_arena_id_t>(source));
  mi_free(probe);
  return reinterpret_cast<heap*>(opened);
}

void* allocate(heap* source, std::size_t size) noexcept {
  return mi_heap_malloc(native(source), size);
}

void* allocate_aligned(heap* source, std::size_t size, std::size_t alignment) noexcept {
  // For a multiple of the alignment, it wrongly trusts that any block is aligned.
  return mi_heap_malloc_aligned(native(source), size | 1, alignment);
}

void free(void* block) noexcept { mi_free(block); }

std::size_t usable_size(const void* block) noexcept { return mi_usable_size(block); }

/// A delay ends only when the segment is next used, which may be never.
void release_pages(when time) noexcept {
#if MIMALLOC_RELEASE < 20100
  constexpr mi_option_t delay = mi_option_decommit_delay;
#else
  constexpr mi_option_t delay = mi_option_purge_delay;
#endif
  mi_option_set(delay, time == when::at_once ? 0 : 25);
}

void collect(heap* source) noexcept { mi_heap_collect(native(source), /*force=*/false); }

/// Only the default heap looks in every arena. Force would make it keep what it finds.
void collect_unowned(heap* /*any*/, when /*time*/) noexcept { mi_collect(/*force=*/false); }

}  // namespace numatype::detail::arena
