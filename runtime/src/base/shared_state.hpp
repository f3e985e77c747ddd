// All that the hot paths read, shared by libnumatype, the interposers and the plugin's code.
//
// The first two define `process` and `this_thread`. The executable's definitions win, so that its
// hot paths reach them in one instruction; the library's serve a host that has no interposers. A
// change of layout here is a change of the ABI, whose version is in the name `abi2`.
#pragma once

#include <pthread.h>

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <new>
#include <numatype/nodes.hpp>

#include "base/block_cache.hpp"
#include "base/slice.hpp"
#include "base/tracked_filter.hpp"

namespace numatype::detail {

/// Where memory goes: 0 is the ordinary heap, then come the logical nodes and `interleaved`.
using slot = unsigned;

inline constexpr slot ordinary_slot = 0;
inline constexpr slot interleaved_slot = logical_node_limit + 1;
inline constexpr slot slot_count = interleaved_slot + 1;

constexpr slot slot_of(int k) noexcept {
  if (is_logical_node(k)) return k + 1;
  return k == interleaved ? interleaved_slot : ordinary_slot;
}

constexpr int node_of_slot(slot place) noexcept {
  if (place == ordinary_slot) return ordinary;
  return place == interleaved_slot ? interleaved : static_cast<int>(place) - 1;
}

/// The answer of an owner that has no node of its own.
inline constexpr slot defers = slot_count;

/// A guard's token is the slot to go back to, with a bit set above it.
constexpr unsigned token_for(slot outer) noexcept { return outer | 1U << 16; }

inline constexpr std::uintptr_t null_page_size = 4096;

/// The allocator that the program would have used without numatype.
struct c_allocator {
  void* (*malloc)(std::size_t);
  void* (*calloc)(std::size_t, std::size_t);
  void* (*realloc)(void*, std::size_t);
  void (*free)(void*);
  void* (*memalign)(std::size_t, std::size_t);
  void* (*aligned_alloc)(std::size_t, std::size_t);
  int (*posix_memalign)(void**, std::size_t, std::size_t);
  std::size_t (*usable_size)(void*);
};

/// The operators for objects, or those for arrays. A null one is not replaced.
struct operator_family {
  void* (*allocate)(std::size_t);
  void (*deallocate)(void*);
  void* (*allocate_aligned)(std::size_t, std::align_val_t);
  void (*deallocate_aligned)(void*, std::align_val_t);
};

enum form : unsigned { object_form, array_form };

/// Written before any thread but the first exists. From then on only the two ends and the filter
/// change, and they only grow.
struct process_state {
  std::uintptr_t reservation_begin;
  std::uintptr_t reservation_end;  ///< As far as `slices` can be read. 0 until placing begins.
  /// `reservation_end` if `uses_own_operators`, and otherwise 0.
  std::uintptr_t direct_delete_end;
  slice* slices;
  tracked_filter filter;
  /// Placement is on, and the program replaces no operator new or delete.
  bool uses_own_operators;
  /// By form: the program's replacement, or else the shortest way to malloc and free.
  std::array<void* (*)(std::size_t), 2> ordinary_new;
  std::array<void (*)(void*), 2> ordinary_delete;
  c_allocator next;
  std::array<operator_family, 2> replaced;
  /// The interposers' definitions of `skipped_operators`.
  std::array<const void*, std::size(skipped_operators)> own_operators;
};

/// What an owner answered when the library was last asked.
struct remembered_answer {
  std::uintptr_t inverted_address;  ///< So that an unused entry is not about the null owner.
  std::uint32_t version;
  slot answer;

  bool operator==(const remembered_answer&) const = default;
};

struct thread_state {
  std::uint16_t current;  ///< A slot. Narrow, so that it is half of a guard's token.
  bool stack_is_known;
  /// The window of the last block that it freed. A free that guesses this, and then checks, does
  /// not keep the next allocation waiting for the table of slices.
  std::uint8_t latest_freed;
  std::uintptr_t stack_begin;
  std::size_t stack_size;
  /// The ordinary slot's is always `no_cache`.
  std::array<block_cache*, slot_count> caches;
  std::array<remembered_answer, 16> answers;
};

inline constexpr thread_state new_thread_state = [] {
  thread_state state{};
  state.caches.fill(&no_cache);
  return state;
}();

static_assert(offsetof(thread_state, current) == layout::current &&
              offsetof(thread_state, latest_freed) == layout::latest_freed &&
              offsetof(thread_state, caches) == layout::caches);

/// What the interposers found out about the executable that they are in.
struct interposition {
  const process_state* state;
  void (*free)(void*);  ///< Null if the program or a sanitizer has its own malloc family.
};

using thread_creator = int(pthread_t*, const pthread_attr_t*, void* (*)(void*), void*);

#pragma GCC visibility push(default)
inline namespace abi2 {

extern process_state process;
extern __thread thread_state this_thread [[gnu::tls_model("initial-exec")]];

// The library's half of each interposer.

/// Runs before any constructor, when neither malloc nor getenv may be used.
void start(const interposition& found) noexcept;

/// An owner's answer, which may be `defers`.
slot look_up(const void* owner) noexcept;

/// Null, with errno set, on failure. An alignment must be a power of two.
void* allocate(std::size_t size, slot place) noexcept;
void* allocate_aligned(slot place, std::size_t size, std::size_t alignment) noexcept;
void* allocate_zeroed(slot place, std::size_t count, std::size_t size) noexcept;
void* reallocate(void* placed, std::size_t size) noexcept;
std::size_t usable_size(void* placed) noexcept;

/// Frees a block in the reservation, which is the next allocator's if it is in no window.
void release(void* reserved) noexcept;

/// All that operator new must do, the new_handler and the program's replacement included.
void* new_on(std::size_t size, slot place, form kind);
void* aligned_new(std::size_t size, std::align_val_t alignment, form kind);

/// The nothrow forms: they call the throwing one, and catch.
void* try_new(std::size_t size, void* (*throwing)(std::size_t)) noexcept;
void* try_new(std::size_t size, std::align_val_t alignment,
              void* (*throwing)(std::size_t, std::align_val_t)) noexcept;

int create_thread(thread_creator* create, pthread_t* handle, const pthread_attr_t* attributes,
                  void* (*routine)(void*), void* argument) noexcept;

}  // namespace abi2
#pragma GCC visibility pop

/// AArch64 ignores a pointer's top byte, so a program or its allocator may keep a tag there.
inline std::uintptr_t address_of(const void* pointer) noexcept {
#ifdef __aarch64__
  return reinterpret_cast<std::uintptr_t>(pointer) << 8 >> 8;
#else
  return reinterpret_cast<std::uintptr_t>(pointer);
#endif
}

/// For a placed block that comes back, so that it does not go out again with a tag.
inline void* untagged(void* placed) noexcept {
  return static_cast<char*>(placed) -
         (reinterpret_cast<std::uintptr_t>(placed) - address_of(placed));
}

inline std::uintptr_t reservation_offset(const void* pointer) noexcept {
  return address_of(pointer) - process.reservation_begin;
}

inline std::size_t reservation_size() noexcept {
  return process.reservation_end != 0 ? process.reservation_end - process.reservation_begin : 0;
}

/// The end comes first, since nearly all other memory lies above it.
inline bool is_reserved_below(std::uintptr_t end, const void* pointer) noexcept {
  if (address_of(pointer) >= end) return false;
  asm("");  // Or both tests would be made at once.
  return address_of(pointer) >= process.reservation_begin;
}

/// Only a first test: what is not mapped for a window may be mapped by anyone.
inline bool is_reserved(const void* pointer) noexcept {
  return is_reserved_below(process.reservation_end, pointer);
}

inline slice& slice_of(const void* reserved) noexcept {
  return process.slices[reservation_offset(reserved) >> slice_shift];
}

inline slot window_of(const void* pointer) noexcept {
  return is_reserved(pointer) ? slice_of(pointer).window() : ordinary_slot;
}

inline remembered_answer& memory_for(const void* owner) noexcept {
  return this_thread.answers[address_of(owner) / sizeof(void*) % this_thread.answers.size()];
}

/// May wrongly be false until the stack is known.
inline bool is_null_or_on_stack(const void* owner) noexcept {
  if (address_of(owner) - this_thread.stack_begin < this_thread.stack_size) [[likely]]
    return true;
  return address_of(owner) < null_page_size;
}

}  // namespace numatype::detail
