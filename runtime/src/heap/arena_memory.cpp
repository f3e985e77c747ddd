// A slice goes from committed to released with no lock. All other changes need `locks::windows`.
#include "heap/arena_memory.hpp"

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <mutex>

#include "base/locks.hpp"
#include "heap/thread_heaps.hpp"
#include "heap/windows.hpp"

namespace numatype::detail {
namespace {

/// A hole makes one mapping into two, and the kernel allows a process about 65,000.
constexpr std::size_t usual_hole = 16 * mebibyte;

/// It is raised only after the slices are marked, so it may be below 0 for a moment.
constinit std::atomic<std::ptrdiff_t> released_slices = 0;

struct position {
  std::size_t extent = 0;
  std::size_t offset = 0;
};

constinit position next_to_return;

std::span<slice> granule_at(std::uintptr_t begin) { return slices_of({begin, granule_size}); }

std::span<slice> slices_within(address_range range) {
  const std::uintptr_t begin = round_up(range.begin, slice_size);
  const std::uintptr_t end = range.end() & ~(slice_size - 1);
  return begin < end ? slices_of({begin, end - begin}) : std::span<slice>();
}

address_range range_of(std::span<slice> slices) {
  return {process.reservation_begin + (slices.data() - process.slices) * slice_size,
          slices.size() * slice_size};
}

bool is_mapped(std::uintptr_t address) { return slices_of({address, 1}).front().is_mapped(); }

bool is_unused(std::uintptr_t granule) {
  return std::ranges::all_of(granule_at(granule), &slice::is_unused);
}

void mark_idle(std::span<slice> slices) {
  released_slices -= std::ranges::count_if(slices, &slice::is_released);
  for (slice& each : slices) each.use_for(slice::idle);
}

page_kind pages_for(const extent& part, address_range mapping) {
  if (part.window == ordinary_slot) return page_kind::small;
  return part.use == extent_use::slabs ? pages_for_block(slice_size)
                                       : own_heaps->filling[part.window].pages_for_next(mapping);
}

/// A fault takes a huge page only if all of it is mapped. One of 512 MiB is left to the kernel to
/// put together.
address_range to_end_of_huge_page(address_range run) {
  const std::uintptr_t limit = round_up(run.end(), std::min(huge_page_size(), extent_alignment));
  while (run.end() < limit && !is_mapped(run.end())) run.size += granule_size;
  return run;
}

/// After one failure mimalloc 2 would go on taking new segments for as long as it got them, so the
/// error stands until the call of mimalloc is over.
void map_missing(address_range range, int& error) {
  extent& part = extent_holding(range.begin);
  for (auto begin = range.begin & ~(granule_size - 1); begin < range.end() && error == 0;) {
    std::uintptr_t end = begin;
    while (end < range.end() && !is_mapped(end)) end += granule_size;
    if (address_range run{begin, end - begin}; run.size != 0) {
      const page_kind kind = pages_for(part, run);
      if (kind == page_kind::huge) run = to_end_of_huge_page(run);
      error = map_in(part, run, kind);
      if (error == 0) mark_idle(slices_of(run));
    }
    begin = end + granule_size;
  }
}

/// A huge page brings in slices that mimalloc has never committed, and so will never decommit.
address_range with_idle_tail(address_range range) {
  while (range.end() % granule_size != 0 && slices_of({range.end(), 1}).front().is_idle()) {
    range.size += slice_size;
  }
  return range;
}

/// The idle granules around some more.
address_range whole_hole(address_range run, address_range arena) {
  const auto is_idle = [](std::uintptr_t granule) {
    return std::ranges::all_of(granule_at(granule), &slice::is_idle);
  };
  std::uintptr_t begin = run.begin;
  std::uintptr_t end = run.end();
  while (begin > arena.begin && is_idle(begin - granule_size)) begin -= granule_size;
  while (end < arena.end() && is_idle(end)) end += granule_size;
  return {begin, end - begin};
}

/// Returns some unused granules from `begin` on, and says how far it got.
std::uintptr_t return_granules(std::uintptr_t begin, address_range arena,
                               std::size_t smallest_hole) {
  address_range run{begin, granule_size};
  while (run.size < usual_hole && run.end() < arena.end() && is_unused(run.end())) {
    run.size += granule_size;
  }
  mark_idle(slices_of(run));
  const address_range hole = whole_hole(run, arena);
  const bool is_at_edge = hole.begin == arena.begin || hole.end() == arena.end() ||
                          !is_mapped(hole.begin - 1) || !is_mapped(hole.end());
  if ((is_at_edge || hole.size >= smallest_hole) && peeks_have_ended()) {
    unmap(hole);
  } else {
    discard_pages(run);
  }
  return run.end();
}

void return_slices(std::uintptr_t granule) {
  const auto all = granule_at(granule);
  for (auto end = all.begin();;) {
    const auto begin = std::ranges::find_if(end, all.end(), &slice::is_released);
    if (begin == all.end()) return;
    end = std::ranges::find_if_not(begin, all.end(), &slice::is_unused);
    discard_pages(range_of({begin, end}));
    mark_idle({begin, end});
  }
}

template <class Stop>
bool return_from(position& next, std::size_t smallest_hole, Stop should_stop) {
  const std::lock_guard lock(locks::windows);
  for (; next.extent < extents().size(); next = {next.extent + 1, 0}) {
    const extent& part = extents()[next.extent];
    if (part.use == extent_use::large_blocks) continue;
    for (std::uintptr_t granule; (granule = part.range.begin + next.offset) < part.mapped_end;) {
      next.offset += granule_size;
      const bool has_released = std::ranges::any_of(granule_at(granule), &slice::is_released);
      if ((has_released || smallest_hole == 0) && is_unused(granule)) {
        next.offset = return_granules(granule, part.range, smallest_hole) - part.range.begin;
      } else if (has_released) {
        return_slices(granule);
      }
      if ((has_released || next.offset % gibibyte == 0) && should_stop()) return false;
    }
  }
  next = {};
  return true;
}

}  // namespace

bool commit_in_arena(address_range range) noexcept {
  const auto slices = slices_of(range);
  const std::lock_guard lock(locks::windows);
  map_missing(range, own_heaps->mapping_error);
  if (!std::ranges::all_of(slices, &slice::is_mapped)) return false;
  std::ptrdiff_t reused = 0;
  for (slice& each : slices) {
    reused += each.is_released();
    if (each.is_unused()) each.use_for(slice::arena);
  }
  released_slices -= reused;
  return true;
}

void decommit_in_arena(address_range range) noexcept {
  std::ptrdiff_t count = 0;
  for (slice& each : slices_within(range)) {
    if (!each.is_in_arena()) continue;
    each.use_for(slice::released);
    ++count;
  }
  released_slices += count;
}

void discard_in_arena(address_range range) noexcept {
  const std::lock_guard lock(locks::windows);
  // The range may have parts that were never committed, where others can have mapped something.
  const auto all = slices_within(with_idle_tail(range));
  for (auto end = all.begin();;) {
    const auto begin = std::ranges::find_if(end, all.end(), &slice::is_mapped);
    if (begin == all.end()) return;
    end = std::ranges::find_if_not(begin, all.end(), &slice::is_mapped);
    discard_pages(range_of({begin, end}));
    for (slice& each : std::span(begin, end)) {
      if (each.is_in_arena()) each.use_for(slice::arena);
    }
  }
}

void* commit_slab(extent& part) noexcept {
  for (; part.full_end < part.range.end(); part.full_end += slice_size) {
    const address_range range{part.full_end, slice_size};
    slice& candidate = slice_of(range.pointer());
    if (candidate.is_slab()) continue;
    int error = 0;
    map_missing(range, error);
    if (error == EEXIST) continue;
    if (error != 0) return nullptr;
    released_slices -= candidate.is_released();
    candidate.use_for(slice::slab);
    return range.pointer();
  }
  return nullptr;
}

void decommit_slab(extent& part, std::uintptr_t begin) noexcept {
  decommit_in_arena({begin, slice_size});
  part.full_end = std::min(part.full_end, begin);
}

std::size_t released_size() noexcept {
  return std::max<std::ptrdiff_t>(released_slices.load(std::memory_order_relaxed), 0) * slice_size;
}

bool return_released(const time_allowance& time) noexcept {
  return return_from(next_to_return, usual_hole, [&] { return time.is_over(); });
}

void return_all_released() noexcept {
  position start;
  return_from(start, 0, [] { return false; });
}

}  // namespace numatype::detail
