#include "features/profile/thread_notes.hpp"

#include <new>
#include <utility>

#include "base/permanent_memory.hpp"
#include "base/runtime_section.hpp"
#include "features/profile/allocations.hpp"
#include "features/profile/front_caches.hpp"
#include "threads/thread_exit.hpp"

namespace numatype::detail::profiling {
namespace {

constinit std::atomic<thread_notes*> newest = nullptr;

/// Shared by the threads that are ending. Their races only blur when a scan is made.
constinit thread_notes for_ending_threads;

void vacate_notes() {
  thread_notes& vacated = *std::exchange(notes_in_use, &for_ending_threads);
  close_front_caches(vacated);
  finish_frees(vacated.freed);
  vacated.is_taken = false;
}

thread_notes* take_vacant_or_new() {
  for (thread_notes* each = newest; each != nullptr; each = each->next) {
    if (!each->is_taken && !each->is_taken.exchange(true)) return each;
  }
  void* storage = allocate_for_good(sizeof(thread_notes));
  if (storage == nullptr) return nullptr;
  auto* fresh = new (storage) thread_notes{.random = address_of(storage), .is_taken = true};
  while (!newest.compare_exchange_weak(fresh->next, fresh)) {
  }
  return fresh;
}

}  // namespace

thread_notes& claim_notes() noexcept {
  const runtime_section section;
  thread_notes* taken = thread_is_exiting() ? nullptr : take_vacant_or_new();
  notes_in_use = taken != nullptr ? taken : &for_ending_threads;
  if (taken != nullptr) at_thread_exit(vacate_notes);
  return *notes_in_use;
}

}  // namespace numatype::detail::profiling
