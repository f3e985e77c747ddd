// What the profiler keeps for each thread. It is not thread-local storage, which every thread of
// every program would pay for. A thread that ends leaves its notes to a later one.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>

#include "base/profile_record.hpp"
#include "base/shared_state.hpp"
#include "features/profile/late_frees.hpp"

namespace numatype::detail::profiling {

struct thread_notes {
  std::uint64_t random = 0;
  bool is_making_object = false;

  /// Bytes allocated, less bytes freed, that the process's levels do not yet count.
  std::array<std::int64_t, slot_count> unreported{};
  std::int64_t smallest_report = 0;

  /// Of the thread's last allocation, if it has freed nothing since.
  std::size_t latest_size = 0;
  site_index latest_site = unknown_site;

  std::uintptr_t latest_mapping = 0;

  /// False for the notes that ending threads share.
  std::atomic<bool> is_taken = false;
  thread_notes* next = nullptr;

  unsigned placed_allocations = 0;
  std::array<block_cache*, slot_count> front_caches{};
  late_frees freed{};
};

[[gnu::visibility("hidden")]] inline constinit thread_local thread_notes* notes_in_use = nullptr;

thread_notes& claim_notes() noexcept;

inline thread_notes& own_notes() noexcept {
  return notes_in_use != nullptr ? *notes_in_use : claim_notes();
}

}  // namespace numatype::detail::profiling
