#include "heap/sweep.hpp"

#include <algorithm>
#include <atomic>
#include <limits>
#include <mutex>
#include <utility>

#include "base/clock.hpp"
#include "heap/arena_blocks.hpp"
#include "heap/arena_memory.hpp"
#include "heap/caches.hpp"
#include "heap/cpuset_changes.hpp"
#include "heap/freed_bytes.hpp"
#include "heap/growth.hpp"
#include "heap/spare_blocks.hpp"

namespace numatype::detail {
namespace {

constexpr nanoseconds never = std::numeric_limits<nanoseconds>::max();
constexpr nanoseconds sweep_interval = 250 * millisecond;

/// Longer than any delay of mimalloc's own.
constexpr nanoseconds settling_time = 1500 * millisecond;

/// So much should not wait for the next turn, or pile up for it.
constexpr std::size_t backlog_limit = 32 * mebibyte;

/// A thread takes its turn by setting this to `never`. That gives it `progress`.
constinit std::atomic<nanoseconds> next_turn = 0;
constinit std::atomic<nanoseconds> earliest_turn = 0;
constinit std::atomic<unsigned> sweep_count = 0;
constinit std::atomic<std::size_t> freed_at_shortage = 0;

struct position {
  thread_heaps* record = nullptr;  ///< Null between sweeps.
  std::size_t arena = 0;
};

constinit struct {
  std::size_t bytes_freed = 0;
  nanoseconds settled_at = never;  ///< `never` if there is nothing to do.
  bool is_finished = true;
  position next;
} progress;

/// A cache needs no lock, so only its own thread can empty it.
void catch_up(thread_heaps& own) {
  const unsigned latest = sweep_count.load(std::memory_order_relaxed);
  if (std::exchange(own.latest_sweep, latest) != latest) empty_caches(own);
}

arena::heap* any_heap(thread_heaps& own) {
  const auto open = std::ranges::find_if(own.by_arena, [](auto& each) { return each.heap; });
  if (open != own.by_arena.end()) return open->heap;
  return window_arenas().empty() ? nullptr : heap_in(own, 0);
}

void collect_unowned(thread_heaps& own, arena::when time) {
  if (arena::heap* heap = any_heap(own)) arena::collect_unowned(heap, time);
}

void release_cached_blocks(thread_heaps& own) {
  ++sweep_count;
  catch_up(own);
  empty_depots(own);
  unmap_spare_blocks();
}

void begin_sweep_if_useful(thread_heaps& own, nanoseconds time) {
  // Signed, because the last thread's count may have been a little ahead of this one's.
  if (std::ptrdiff_t(bytes_freed(own) - progress.bytes_freed) >= std::ptrdiff_t{mebibyte}) {
    progress.settled_at = time + settling_time;
  }
  if (progress.settled_at == never) return;
  const bool is_last = time >= progress.settled_at;
  if (is_last) progress.settled_at = never;

  note_sweep();
  release_cached_blocks(own);
  progress.bytes_freed = bytes_freed(own);
  // A program that lives on caches and slabs may never call mimalloc again.
  collect_unowned(own, is_last ? arena::when::at_once : arena::when::after_a_delay);
  progress.next = {newest_heaps(), 0};
}

/// A thread that holds its lock is not idle, and sees to its own heaps.
bool collect_record(position& next, const time_allowance& time) {
  thread_heaps& record = *next.record;
  std::unique_lock lock(record.lock, std::defer_lock);
  const bool is_ours = &record == own_heaps || (arena::limits.heaps_hoard && lock.try_lock());
  while (is_ours && next.arena < window_arenas().size()) {
    const open_heap& each = record.by_arena[next.arena++];
    if (each.bytes_taken < mebibyte / 4) continue;
    arena::collect(each.heap);
    if (time.is_over()) return false;
  }
  return true;
}

bool collect_heaps(position& next, const time_allowance& time) {
  while (next.record != nullptr && collect_record(next, time)) next = {next.record->next, 0};
  return next.record == nullptr;
}

[[gnu::noinline]] void take_turn(thread_heaps& own, nanoseconds now) {
  const time_allowance time{millisecond};
  if (progress.is_finished) begin_sweep_if_useful(own, now);
  progress.is_finished =
      collect_heaps(progress.next, time) && (released_size() == 0 || return_released(time));
  const bool is_in_place = undo_cpuset_moves(time);

  const nanoseconds spent = time.watch.spent();
  const nanoseconds least = progress.is_finished && is_in_place ? sweep_interval : 0;
  earliest_turn = now + 5 * spent;
  next_turn =
      is_in_place ? now + std::clamp(50 * spent, least, 2000 * millisecond) : now + 5 * spent;
}

}  // namespace

void sweep_if_due(thread_heaps& own) noexcept {
  catch_up(own);
  if (released_size() >= backlog_limit) return_released({millisecond});

  const nanoseconds now = coarse_now();
  nanoseconds due = next_turn.load(std::memory_order_relaxed);
  const bool is_urgent = own.surplus >= backlog_limit && due != never && now >= earliest_turn;
  if ((now < due && !is_urgent) || !next_turn.compare_exchange_strong(due, never)) return;
  own.surplus = std::min(own.surplus, backlog_limit / 2);
  take_turn(own, now);
}

bool sweep_now(thread_heaps& own) noexcept {
  release_cached_blocks(own);
  const std::size_t freed = bytes_freed(own);
  if (freed_at_shortage.exchange(freed) == freed && released_size() == 0) return false;

  position next{newest_heaps(), 0};
  collect_heaps(next, {100 * millisecond});
  collect_unowned(own, arena::when::at_once);
  return_all_released();
  own.latest_failure = {};
  return true;
}

}  // namespace numatype::detail
