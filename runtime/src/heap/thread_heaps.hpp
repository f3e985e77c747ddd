// What a thread has in the windows. The records are never freed, but passed on to later threads.
//
// A thread holds its record's lock for all but the quick use of its caches. So whoever holds that
// lock knows that the thread is not inside mimalloc, which is what fork and the sweep need.
#pragma once

#include <pthread.h>

#include <array>
#include <atomic>
#include <bitset>
#include <cstddef>
#include <mutex>

#include "base/shared_state.hpp"
#include "heap/huge_pages.hpp"
#include "heap/mimalloc/arena.hpp"

namespace numatype::detail {

struct open_heap {
  arena::heap* heap = nullptr;
  /// A block that is never used. Without it the heap could empty, and a loop around one block would
  /// fault that in each time.
  void* anchor = nullptr;
  std::size_t bytes_taken = 0;
};

/// A request that failed for want of memory, and how much had been freed by then.
struct failed_request {
  slot window = ordinary_slot;
  std::size_t size = 0;
  std::size_t bytes_freed = 0;

  bool operator==(const failed_request&) const = default;
};

/// The part of a record that starts afresh for each thread.
struct tenancy {
  pthread_t thread = 0;  ///< 0 if the record is vacant.
  std::bitset<slot_count> has_cache;
  std::array<std::uint8_t, slot_count> latest_arena{};  ///< The one that had room last, or 0.
  std::size_t cache_capacity = 0;                       ///< In bytes.
  std::size_t cache_growth = 0;  ///< The part of that beyond each list's usual capacity.
  std::array<open_heap, arena::count_limit> by_arena{};
  int mapping_error = 0;  ///< In the call of mimalloc that is under way.
  failed_request latest_failure;
  std::size_t unreported_bytes_freed = 0;
  std::size_t surplus = 0;  ///< How much more it has freed of late than it has taken.
  unsigned latest_sweep = 0;
};

struct thread_heaps : tenancy {
  std::mutex lock;
  thread_heaps* next = nullptr;
  /// Set from before the thread sees that a slice is committed until after it has read from it.
  std::atomic<bool> is_peeking = false;
  std::array<block_cache*, slot_count> caches{};
  /// These outlive the thread, so that a series of short-lived ones can earn huge pages too.
  std::array<std::size_t, slot_count> bytes_in_slabs{};
  std::array<filling_history, slot_count> filling;
};

/// The sum of every record's `cache_capacity`.
inline constinit std::atomic<std::size_t> total_cache_capacity = 0;

/// The calling thread's record, if it has one.
inline constinit thread_local thread_heaps* own_heaps = nullptr;

/// These set `own_heaps`, which stays null if memory is short. Do not hold its lock.
void claim_heaps() noexcept;
void vacate_heaps() noexcept;

/// The list only grows, at its head, so it may be walked with no lock.
thread_heaps* newest_heaps() noexcept;

/// Whether all reads of slices that have become idle are over. It waits, but not for long.
bool peeks_have_ended() noexcept;

/// For fork.
void lock_all_heaps() noexcept;
void unlock_all_heaps() noexcept;
void forget_other_threads_heaps() noexcept;

}  // namespace numatype::detail
