#include "heap/thread_heaps.hpp"

#include <atomic>
#include <new>
#include <utility>

#include "base/locks.hpp"
#include "base/permanent_memory.hpp"

namespace numatype::detail {
namespace {

constinit std::atomic<thread_heaps*> newest = nullptr;

/// Not a temporary, which would be too large for a small stack.
constexpr tenancy no_tenancy;

/// Drops whatever the last thread left open. Its blocks stay valid, and can be freed.
void let_to(thread_heaps& record, pthread_t thread) {
  const std::lock_guard lock(record.lock);
  total_cache_capacity -= record.cache_capacity;
  static_cast<tenancy&>(record) = no_tenancy;
  record.thread = thread;
  record.is_peeking = false;
}

/// A thread that first allocates in the last round of key destructors never vacates its record.
/// mimalloc takes the next thread with its id for the same one, so that thread must have the lock.
thread_heaps* find_vacant_record() {
  thread_heaps* vacant = nullptr;
  for (thread_heaps* record = newest; record != nullptr; record = record->next) {
    if (record->thread == pthread_self()) return record;
    if (record->thread == 0) vacant = record;
  }
  return vacant;
}

thread_heaps* add_record() {
  void* storage = allocate_for_good(sizeof(thread_heaps));
  if (storage == nullptr) return nullptr;
  auto* record = new (storage) thread_heaps;
  record->next = newest;
  newest = record;
  return record;
}

}  // namespace

void claim_heaps() noexcept {
  const std::lock_guard lock(locks::thread_list);
  own_heaps = find_vacant_record();
  if (own_heaps == nullptr) own_heaps = add_record();
  if (own_heaps != nullptr) let_to(*own_heaps, pthread_self());
}

void vacate_heaps() noexcept {
  const std::lock_guard lock(locks::thread_list);
  std::exchange(own_heaps, nullptr)->thread = 0;
}

thread_heaps* newest_heaps() noexcept { return newest; }

bool peeks_have_ended() noexcept {
  std::atomic_thread_fence(std::memory_order_seq_cst);
  int patience = 10'000;
  for (const thread_heaps* record = newest; record != nullptr; record = record->next) {
    while (record->is_peeking) {
      if (--patience == 0) return false;
    }
  }
  return true;
}

void lock_all_heaps() noexcept {
  locks::thread_list.lock();
  for (thread_heaps* record = newest; record != nullptr; record = record->next) record->lock.lock();
}

void unlock_all_heaps() noexcept {
  for (thread_heaps* each = newest; each != nullptr; each = each->next) each->lock.unlock();
  locks::thread_list.unlock();
}

void forget_other_threads_heaps() noexcept {
  for (thread_heaps* record = newest; record != nullptr; record = record->next) {
    if (record != own_heaps && record->thread != 0) let_to(*record, 0);
  }
}

}  // namespace numatype::detail
