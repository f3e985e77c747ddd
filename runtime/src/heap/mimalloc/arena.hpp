// The seam to our copy of mimalloc, whose versions 2 and 3 differ in most things that matter here.
// test/runtime/mimalloc_contract.cpp checks what is assumed of it. Except in `configure`, the
// caller holds the lock of its `thread_heaps`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "base/address_range.hpp"

namespace numatype::detail::arena {

/// The most arenas that any version can have.
inline constexpr std::size_t count_limit = 160;

inline constexpr std::size_t alignment_limit = 2 * mebibyte;

struct traits {
  std::size_t count_limit;
  std::size_t first_size_limit;  ///< For a window's first arena.
  std::size_t size_limit;
  /// Whether blocks that other threads free stay with a heap until it is collected. If so, any
  /// thread may collect it, while the heap's own thread keeps out of mimalloc.
  bool heaps_hoard;
  /// Whether it says so before it uses memory that it has decommitted. If not, that memory must be
  /// emptied at once, and stay mapped.
  bool commits_again;
};

extern const traits limits;

/// Call once, before any other function here.
void configure() noexcept;

/// One thread's share of an arena.
struct heap;

using handle = std::uintptr_t;

enum class users { its_heaps, mimalloc_itself };

/// Hands unmapped addresses to mimalloc, which will ask arena_memory.hpp for them.
std::optional<handle> adopt(address_range range, users allowed) noexcept;

/// A heap for the calling thread, valid until it calls `close_heaps`. Null if memory is short.
heap* open_heap(handle source) noexcept;

/// Blocks that are still in use stay valid.
void close_heaps() noexcept;

/// `size` is at least 16, and so is the alignment. Null if the arena has no room.
void* allocate(heap* source, std::size_t size) noexcept;

/// The result may lie inside a larger block. `alignment` is at most `alignment_limit`.
void* allocate_aligned(heap* source, std::size_t size, std::size_t alignment) noexcept;

void free(void* block) noexcept;

/// Needs no lock.
std::size_t usable_size(const void* block) noexcept;

enum class when { at_once, after_a_delay };

/// When pages that become free, in any thread from now on, are decommitted.
void release_pages(when time) noexcept;

/// Frees the empty pages of a heap.
void collect(heap* source) noexcept;

/// Frees those that dead threads have left behind, in every arena. `any` is the caller's.
void collect_unowned(heap* any, when time) noexcept;

}  // namespace numatype::detail::arena
