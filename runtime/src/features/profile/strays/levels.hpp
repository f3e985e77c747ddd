// When to scan. A structure shows best when it is whole, just before it is torn down, so scans are
// made as a slot's *level*, its live bytes, begins to fall. They keep to a share of the run's time.
#pragma once

#include <cstdint>

#include "features/profile/block_table.hpp"
#include "features/profile/thread_notes.hpp"

namespace numatype::detail::profiling {

void start_levels() noexcept;

/// A long run of frees is heeded even if the level has barely moved.
enum class fall { usual, long_run };

/// These may scan.
void report_rise(thread_notes& notes, slot place) noexcept;
bool report_fall(thread_notes& notes, slot place, block ending, fall kind) noexcept;

/// A `numa<>` that is no block of its own is about to end, and nothing else may lead to its strays.
void note_end_of_root() noexcept;

/// The process is about to end. A child makes no scan of a heap that it has barely changed, and
/// that has been scanned.
void scan_at_end() noexcept;
void note_fork() noexcept;

/// Memory may now change hands without any level moving.
void note_new_object() noexcept;

inline void count_allocation(thread_notes& notes, slot place, std::size_t size) noexcept {
  notes.latest_size = size;
  notes.unreported[place] += size;
  if (notes.unreported[place] > notes.smallest_report) report_rise(notes, place);
}

/// Call while the block is still in the table. True if the fall so far has had its chance of a
/// scan.
inline bool count_release(thread_notes& notes, slot place, const block& ending) noexcept {
  const bool is_due = (notes.unreported[place] -= ending.range.size) < -notes.smallest_report;
  const fall kind = notes.freed.is_full() ? fall::long_run : fall::usual;
  const bool is_settled =
      (is_due || kind == fall::long_run) && report_fall(notes, place, ending, kind);
  notes.latest_size = 0;
  return is_settled;
}

}  // namespace numatype::detail::profiling
