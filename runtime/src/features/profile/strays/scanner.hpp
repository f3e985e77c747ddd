// Runs a search for strays in a helper process that shares the program's memory.
//
// The helper has its own stack and signal handlers. So a scan can start in a signal handler or on a
// small stack, and a block that turns out to be unreadable does the program no harm. Meanwhile the
// calling thread waits, and so does any other that wants to free. The helper takes no lock and
// calls no malloc.
#pragma once

#include <atomic>
#include <csetjmp>
#include <cstddef>

#include "base/shared_state.hpp"

namespace numatype::detail::profiling {

struct scan_request {
  /// A new block that may be about to replace a smaller one, and so is not counted.
  slot newest_place = ordinary_slot;
  std::size_t newest_size = 0;

  /// A block that is still live, though the levels no longer count it.
  slot ending_place = ordinary_slot;
  std::size_t ending_size = 0;
};

/// Searches, and publishes what it finds. Does nothing until something has been placed.
void scan(const scan_request& request) noexcept;

[[gnu::visibility("hidden")]] inline constinit std::atomic<int> scans_under_way = 0;

inline void wait_for_scan() noexcept {
  if (scans_under_way.load(std::memory_order_relaxed) != 0) [[unlikely]]
    scans_under_way.wait(1);
}

/// For the child of a fork.
inline void forget_scan_of_parent() noexcept { scans_under_way = 0; }

/// For the helper, when it has no memory for its tables.
[[noreturn]] void abandon_scan() noexcept;

/// Where the helper goes on from when it has read memory that is not there.
[[gnu::visibility("hidden")]] inline constinit sigjmp_buf* after_fault = nullptr;

/// For the helper. A fault cuts `read` short, which therefore must need no unwinding.
template <class Read>
[[gnu::noinline]] void try_reading(Read read) {
  sigjmp_buf here;
  after_fault = &here;
  if (sigsetjmp(here, 0) == 0) read();
  after_fault = nullptr;
}

}  // namespace numatype::detail::profiling
