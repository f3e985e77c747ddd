#include "heap/slabs.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <mutex>
#include <utility>

#include "base/locks.hpp"
#include "base/permanent_memory.hpp"
#include "heap/arena_memory.hpp"
#include "heap/reservation.hpp"

namespace numatype::detail {
namespace {

/// Kept apart from its blocks, so that those of a round size are aligned.
struct slab {
  slab* previous;
  slab* next;
  void* freed;           ///< Linked through their first word.
  std::uint32_t carved;  ///< The bytes that have ever been given out.
  std::uint32_t in_use;
};

/// A window's one extent for slabs, and a record for each slice of it. Set once.
struct slab_ground {
  extent* part = nullptr;
  slab* records = nullptr;

  slab& record_of(const void* block) const {
    return records[(address_of(block) - part->range.begin) / slice_size];
  }

  std::uintptr_t begin_of(const slab& record) const {
    return part->range.begin + (&record - records) * slice_size;
  }
};

/// The slabs of one window and size class that have a block to give.
struct alignas(64) open_slabs {
  std::mutex lock;
  std::atomic<slab*> first = nullptr;  ///< Read without the lock only as a hint.

  void add(slab& record) {
    record.previous = nullptr;
    record.next = first.load(std::memory_order_relaxed);
    if (record.next != nullptr) record.next->previous = &record;
    first.store(&record, std::memory_order_relaxed);
  }

  void remove(const slab& record) {
    if (record.next != nullptr) record.next->previous = record.previous;
    if (record.previous != nullptr) {
      record.previous->next = record.next;
    } else {
      first.store(record.next, std::memory_order_relaxed);
    }
  }
};

constinit std::array<slab_ground, slot_count> grounds;
constinit std::array<std::array<open_slabs, size_class_count>, slot_count> all_open;

bool is_full(const slab& record, std::size_t size) {
  return record.freed == nullptr && record.carved + size > slice_size;
}

/// When that is used up, threads open heaps however little they need.
bool prepare(slab_ground& ground, slot window) {
  const std::size_t size = round_up(reservation_limit() / 16384, extent_alignment);
  if (ground.records == nullptr) {
    ground.records = static_cast<slab*>(map_zeros(size / slice_size * sizeof(slab)));
  }
  if (ground.records != nullptr && ground.part == nullptr) {
    ground.part = add_extent(window, extent_use::slabs, size);
  }
  return ground.part != nullptr;
}

slab* new_slab(slot window, unsigned size_class) {
  slab_ground& ground = grounds[window];
  const std::lock_guard lock(locks::windows);
  void* begin = prepare(ground, window) ? commit_slab(*ground.part) : nullptr;
  if (begin == nullptr) return nullptr;
  slice_of(begin).set_size_class(size_class);
  return &(ground.record_of(begin) = {});
}

void* take_one(const slab_ground& ground, slab& record, std::size_t size) {
  ++record.in_use;
  if (record.freed != nullptr) {
    return std::exchange(record.freed, *static_cast<void**>(record.freed));
  }
  return reinterpret_cast<void*>(ground.begin_of(record) +
                                 std::exchange(record.carved, record.carved + size));
}

}  // namespace

void take_from_slabs(slot window, unsigned size_class, std::size_t count, slab_choice choice,
                     free_list& list) noexcept {
  open_slabs& open = all_open[window][size_class];
  const bool may_add = choice == slab_choice::new_ones_too;
  if (!may_add && open.first.load(std::memory_order_relaxed) == nullptr) return;

  const std::size_t size = size_of_class(size_class);
  const std::lock_guard lock(open.lock);
  for (void* last = nullptr; list.size() < count;) {
    slab* record = open.first.load(std::memory_order_relaxed);
    if (record == nullptr) {
      if (!may_add || last != nullptr) return;
      record = new_slab(window, size_class);
      if (record == nullptr) return;
      open.add(*record);
    }
    void* block = take_one(grounds[window], *record, size);
    last != nullptr ? list.append(last, block) : list.push(block);
    last = block;
    if (is_full(*record, size)) open.remove(*record);
  }
}

void give_to_slabs(slot window, unsigned size_class, free_list& blocks) noexcept {
  const slab_ground& ground = grounds[window];
  open_slabs& open = all_open[window][size_class];
  const std::lock_guard lock(open.lock);
  while (!blocks.is_empty()) {
    void* block = blocks.pop();
    slab& record = ground.record_of(block);
    if (is_full(record, size_of_class(size_class))) open.add(record);
    *static_cast<void**>(block) = std::exchange(record.freed, block);
    if (--record.in_use != 0) continue;
    open.remove(record);
    const std::lock_guard mappings(locks::windows);
    decommit_slab(*ground.part, ground.begin_of(record));
  }
}

}  // namespace numatype::detail
