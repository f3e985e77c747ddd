// Threads race on all that is here, with no harm but a scan more or less.
#include "features/profile/strays/levels.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <utility>

#include "base/clock.hpp"
#include "base/runtime_section.hpp"
#include "features/profile/profile.hpp"
#include "features/profile/samples.hpp"
#include "features/profile/strays/scanner.hpp"
#include "lifecycle/lifecycle.hpp"

namespace numatype::detail::profiling {
namespace {

using bytes = std::int64_t;

/// A number that is only ever loaded and stored, with no ordering.
template <class T>
class relaxed {
 public:
  operator T() const { return value_.load(std::memory_order_relaxed); }
  void set(T value) { value_.store(value, std::memory_order_relaxed); }

 private:
  std::atomic<T> value_{};
};

struct alignas(64) slot_level {
  std::atomic<bytes> now;
  relaxed<bytes> crest;   ///< The highest since it last fell by a step.
  relaxed<bytes> rest;    ///< Where the latest fall has ended, so far.
  relaxed<bytes> floor;   ///< Where the one before did: temporaries take it no lower.
  relaxed<bytes> record;  ///< The highest that an urgent scan has seen.
  relaxed<bytes> scanned;
  relaxed<bytes> most_scanned;  ///< By an urgent scan.
  relaxed<unsigned> rises_seen;
};

/// Scans may take `allowance`, one part in `parts` of the time since the start, and the time of a
/// few more like the latest.
struct budget {
  nanoseconds allowance;
  int parts;
  int spare_scans = 0;
  relaxed<nanoseconds> spent{};
  relaxed<nanoseconds> latest{};
};

constinit std::array<slot_level, slot_count> levels{};
constinit relaxed<unsigned> rises;
constinit relaxed<unsigned> rises_at_scan;
constinit relaxed<bytes> largest_total_scanned;
constinit nanoseconds started = 0;
constinit bytes total_at_fork = 0;
constinit budget for_records{25 * millisecond, 10};
/// In reserve, so that temporaries cannot use up the scan that matters most.
constinit budget for_teardowns{100 * millisecond, 20, 3};
constinit budget for_deep_falls{10 * millisecond, 40};
constinit budget for_routine_scans{5 * millisecond, 50};

bool is_a_step_below(bytes level, bytes mark) { return level < mark - mark / 32; }

bytes total_level() {
  bytes total = 0;
  for (const slot_level& each : levels) total += each.now.load(std::memory_order_relaxed);
  return total;
}

bytes level_of(slot place, const scan_request& request) {
  return levels[place].now + (place == request.ending_place ? request.ending_size : 0);
}

/// What a scan takes time for.
bytes placed_level() { return total_level() - levels[ordinary_slot].now; }

void raise_to(counter& most, bytes level) {
  if (level > static_cast<bytes>(most.load(std::memory_order_relaxed))) most = level;
}

bool affords(const budget& account, nanoseconds cost) {
  const nanoseconds credit = account.allowance + account.spare_scans * account.latest;
  return account.spent + cost <= credit + (coarse_now() - started) / account.parts;
}

budget& budget_for_record(fall kind, bool is_deep) {
  if (affords(for_records, 0)) return for_records;
  if (is_deep && affords(for_deep_falls, 0)) return for_deep_falls;
  return kind == fall::long_run ? for_teardowns : for_records;
}

void scan_and_note_levels(const scan_request& request) {
  for (slot node = 1; node < slot_count; ++node)
    raise_to(shared->scans[node - 1].most_scanned, level_of(node, request));
  scan(request);
}

void scan_on(budget& account, const scan_request& request) {
  const nanoseconds before = time_on(CLOCK_MONOTONIC);
  rises_at_scan.set(rises);
  for (slot_level& each : levels) each.scanned.set(each.now);
  scan_and_note_levels(request);
  account.latest.set(time_on(CLOCK_MONOTONIC) - before);
  account.spent.set(account.spent + account.latest);
}

bool may_scan() { return is_placing() && !runtime_section::is_open(); }

void scan_if_cheap(const scan_request& request) {
  const nanoseconds likely_cost = millisecond / 2 + placed_level() / 2;
  if (may_scan() && affords(for_routine_scans, likely_cost)) scan_on(for_routine_scans, request);
}

/// Whether `test(level, most_scanned)` holds for a node that is not negligible beside the others.
template <class Test>
bool holds_for_a_node(const scan_request& request, Test test) {
  const bytes negligible = placed_level() / 512;
  for (slot node = 1; node < slot_count; ++node) {
    const bytes level = level_of(node, request);
    if (level > negligible && test(level, levels[node].most_scanned)) return true;
  }
  return false;
}

/// Each node is owed a scan near its peak, whatever the others have cost. A small one beside large
/// ones is owed fewer on the way there.
bool has_outgrown_scans(bytes level, bytes most) {
  return level > (level > placed_level() / 16 ? most + most / 2 : 4 * most);
}

bool is_unscanned_high(bytes level, bytes most) { return is_a_step_below(most, level); }

void scan_urgently(budget& account, const scan_request& request) {
  const bytes total = total_level() + request.ending_size;
  const bool is_owed = total > largest_total_scanned + largest_total_scanned / 2 ||
                       holds_for_a_node(request, has_outgrown_scans);
  if (!may_scan() || (!is_owed && !affords(account, 0))) return;
  // Before the scan, which may miss what other threads allocate meanwhile.
  largest_total_scanned.set(std::max<bytes>(total, largest_total_scanned));
  for (slot place = 0; place < slot_count; ++place) {
    slot_level& each = levels[place];
    each.most_scanned.set(std::max<bytes>(each.most_scanned, level_of(place, request)));
    each.record.set(std::max<bytes>({each.record, each.crest, each.now}));
    each.floor.set(0);
    each.rises_seen.set(rises);
  }
  scan_on(account, request);
}

/// A short run reports every block. A long one reports less and less often.
bytes report(thread_notes& notes, slot place) {
  constexpr bytes widening = 4;
  constexpr bytes widest = 65536;
  notes.smallest_report = std::min(notes.smallest_report + widening, widest);
  const bytes change = std::exchange(notes.unreported[place], 0);
  return levels[place].now.fetch_add(change, std::memory_order_relaxed) + change;
}

/// Whether a container is giving up its buffer for the larger one that it has just allocated.
bool is_growth(const thread_notes& notes, const block& ending) {
  const std::size_t size = ending.range.size;
  if (notes.latest_size <= size || notes.latest_size > 3 * size) return false;
  const site_index site = sample_at(sample_of(ending.range.begin)).site;
  return site == unknown_site || notes.latest_site == unknown_site || site == notes.latest_site;
}

}  // namespace

void start_levels() noexcept { started = coarse_now(); }

void note_new_object() noexcept {
  if (rises == rises_at_scan) rises.set(rises + 1);
}

void report_rise(thread_notes& notes, slot place) noexcept {
  slot_level& level = levels[place];
  const bytes now = report(notes, place);
  rises.set(rises + 1);
  if (now <= level.crest) return;
  level.crest.set(now);
  if (place != ordinary_slot) raise_to(shared->scans[place - 1].most_held, now);
  // For a process that will be killed with no warning.
  if (now > std::max<bytes>(level.scanned + level.scanned / 4, mebibyte)) {
    scan_if_cheap({place, notes.latest_size});
  }
}

bool report_fall(thread_notes& notes, slot place, block ending, fall kind) noexcept {
  slot_level& level = levels[place];
  const bytes now = report(notes, place);
  if (level.rises_seen != rises) {
    level.rises_seen.set(rises);
    level.floor.set(level.rest);
  }
  level.rest.set(now);
  const bytes crest = level.crest;
  const bool is_step = is_a_step_below(now, crest);
  if (!is_step && kind == fall::usual) return false;

  // A node's strays may be the first of it to go.
  const bool is_record = is_a_step_below(level.record, crest) ||
                         (place == ordinary_slot && holds_for_a_node({}, is_unscanned_high));
  const bool is_deep = is_step ? is_a_step_below(now, level.floor) : now < level.floor;
  if (is_growth(notes, ending)) {
    if (is_record) scan_if_cheap({place, notes.latest_size});
  } else if ((is_record || is_deep) && crest > placed_level() / 512) {
    scan_urgently(is_record ? budget_for_record(kind, is_deep) : for_deep_falls,
                  {.ending_place = place, .ending_size = ending.range.size});
  } else if (rises != rises_at_scan) {
    scan_if_cheap({});
  }
  if (is_step) level.crest.set(now);
  return true;
}

void note_end_of_root() noexcept {
  // Some programs end millions.
  static constinit thread_local std::uint32_t ended = 0;
  constexpr std::uint32_t always_heeded = 64;
  ++ended;
  if (ended > always_heeded && !std::has_single_bit(ended)) return;
  if (rises != rises_at_scan) scan_urgently(for_records, {});
}

void scan_at_end() noexcept {
  const bytes total = total_level();
  bool has_news = total_at_fork == 0 ||
                  is_a_step_below(std::min(total, total_at_fork), std::max(total, total_at_fork));
  for (slot node = 1; node < slot_count; ++node)
    has_news |=
        is_a_step_below(static_cast<bytes>(shared->scans[node - 1].most_scanned), levels[node].now);
  if (has_news) scan_and_note_levels({});
}

void note_fork() noexcept { total_at_fork = total_level(); }

}  // namespace numatype::detail::profiling
