#include "heap/arena_blocks.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <utility>

#include "heap/freed_bytes.hpp"
#include "heap/growth.hpp"
#include "heap/windows.hpp"

namespace numatype::detail {
namespace {

constexpr std::size_t usual_alignment = alignof(std::max_align_t);

/// Where some thread last found room. mimalloc takes long to say that an arena is full.
constinit std::array<std::atomic<std::uint8_t>, slot_count> roomy_arena;

struct request {
  slot window;
  std::size_t size;
  std::size_t alignment;
};

void* take_from(thread_heaps& own, std::size_t arena_index, const request& wanted) {
  window_arena& source = window_arenas()[arena_index];
  if (source.window != wanted.window || source.is_blocked) return nullptr;
  arena::heap* heap = heap_in(own, arena_index);
  if (heap == nullptr) return nullptr;

  void* block = wanted.alignment <= usual_alignment
                    ? arena::allocate(heap, wanted.size)
                    : arena::allocate_aligned(heap, wanted.size, wanted.alignment);
  if (own.mapping_error == EEXIST) {
    source.is_blocked = true;
    own.mapping_error = 0;
  }
  if (block == nullptr) return nullptr;
  own.by_arena[arena_index].bytes_taken += wanted.size;
  note_taken(own, wanted.size);
  own.latest_arena[wanted.window] = arena_index;
  return block;
}

/// Tries each of the window's arenas, and then new ones.
void* search_arenas(thread_heaps& own, const request& wanted) {
  bool may_grow = true;
  const std::size_t old_count = window_arenas().size();
  for (std::size_t index = 0;; ++index) {
    if (index == window_arenas().size()) {
      if (!may_grow || own.mapping_error != 0 || !grow_window(wanted.window, index)) return nullptr;
    }
    if (void* block = take_from(own, index, wanted)) return block;
    // If even an empty arena failed, then something else is short.
    const window_arena& tried = window_arenas()[index];
    if (tried.window != wanted.window || tried.is_blocked) continue;
    may_grow = index < old_count && own.by_arena[index].heap != nullptr;
  }
}

[[gnu::noinline]] void* take_slowly(thread_heaps& own, const request& wanted) {
  const std::size_t hint = roomy_arena[wanted.window];
  void* block = hint != own.latest_arena[wanted.window] ? take_from(own, hint, wanted) : nullptr;
  if (block == nullptr) block = search_arenas(own, wanted);
  if (block != nullptr) {
    roomy_arena[wanted.window] = own.latest_arena[wanted.window];
  } else {
    own.latest_failure = {wanted.window, wanted.size, bytes_freed(own)};
  }
  return block;
}

/// mimalloc 2 loses the addresses of a segment each time that it is refused memory, so a program
/// that keeps trying must not get that far.
bool is_hopeless(const thread_heaps& own, const request& wanted) {
  if (own.latest_failure.size != wanted.size) return false;
  const failed_request again{wanted.window, wanted.size, bytes_freed(own)};
  return own.latest_failure == again && !could_map(wanted.size + granule_size);
}

void* take(thread_heaps& own, const request& wanted) {
  if (is_hopeless(own, wanted)) return nullptr;
  own.latest_failure.size = 0;
  own.mapping_error = 0;
  const std::size_t latest = own.latest_arena[wanted.window];
  void* block = latest != 0 ? take_from(own, latest, wanted) : nullptr;
  return block != nullptr ? block : take_slowly(own, wanted);
}

/// If this fails and memory is not short, then the arenas for mimalloc's own tables are full.
arena::heap* open_in(thread_heaps& own, const window_arena& source) {
  for (const std::size_t old_count = window_arenas().size();;) {
    const auto known = window_arenas();
    if (arena::heap* heap = arena::open_heap(source.handle)) return heap;
    // What another thread has added meanwhile may be for a window instead.
    const auto added = known.subspan(old_count);
    const bool has_tried_new_one =
        std::ranges::find(added, ordinary_slot, &window_arena::window) != added.end();
    if (has_tried_new_one || own.mapping_error == ENOMEM || !could_map(granule_size)) {
      return nullptr;
    }
    own.mapping_error = 0;
    if (!grow_window(ordinary_slot, known.size())) return nullptr;
  }
}

void note_size_class(void* block, unsigned size_class) {
  slice& home = slice_of(block);
  home.set_size_class(home.used_for() == slice::arena ? size_class : uncached);
}

}  // namespace

void* take_block(thread_heaps& own, slot window, std::size_t size) noexcept {
  void* block = take(own, {window, size, usual_alignment});
  if (block == nullptr) return nullptr;
  note_size_class(block, size <= largest_cached_size ? size_class_of(size) : uncached);
  return block;
}

void take_blocks(thread_heaps& own, slot window, unsigned size_class, std::size_t count,
                 free_list& list) noexcept {
  const std::size_t size = size_of_class(size_class);
  void* last = take_block(own, window, size);
  if (last == nullptr) return;
  list.push(last);

  open_heap& source = own.by_arena[own.latest_arena[window]];
  std::size_t more = 0;
  for (; more + 1 < count; ++more) {
    void* block = arena::allocate(source.heap, size);
    if (block == nullptr) break;
    if ((address_of(block) ^ address_of(last)) >= slice_size) note_size_class(block, size_class);
    list.append(std::exchange(last, block), block);
  }
  source.bytes_taken += more * size;
  note_taken(own, more * size);
}

void* take_aligned_block(thread_heaps& own, slot window, std::size_t size,
                         std::size_t alignment) noexcept {
  void* block = take(own, {window, std::max(size, usual_alignment), alignment});
  if (block == nullptr) return nullptr;
  slice_of(block).use_for(slice::arena_with_offsets);
  slice_of(block).set_size_class(uncached);
  return block;
}

void give_block(thread_heaps& own, void* block, std::size_t size) noexcept {
  note_freed(own, size);
  arena::free(block);
}

arena::heap* heap_in(thread_heaps& own, std::size_t arena_index) noexcept {
  open_heap& entry = own.by_arena[arena_index];
  if (entry.heap != nullptr) return entry.heap;

  const window_arena& source = window_arenas()[arena_index];
  entry.heap = open_in(own, source);
  if (entry.heap != nullptr && source.window != ordinary_slot) {
    entry.anchor = arena::allocate(entry.heap, usual_alignment);
  }
  return entry.heap;
}

void close_heaps(thread_heaps& own) noexcept {
  for (open_heap& each : own.by_arena) {
    if (each.anchor != nullptr) arena::free(each.anchor);
    each = {};
  }
  report_freed(own);
  arena::close_heaps();
}

}  // namespace numatype::detail
