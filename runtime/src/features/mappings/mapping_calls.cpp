// The program's calls of mmap, munmap and mremap.
//
// A call that may take recorded pages away holds `locks::mappings` until the records agree. So
// whoever gets those addresses next finds the record, and waits. Any other call takes no lock.
#include "features/mappings/mapping_calls.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <mutex>

#include "base/locks.hpp"
#include "base/mapping_interposers.hpp"
#include "base/runtime_section.hpp"
#include "features/mappings/allocator_code.hpp"
#include "features/mappings/cut_mappings.hpp"
#include "features/mappings/record_changes.hpp"
#include "features/page_moves.hpp"
#include "heap/observer.hpp"
#include "heap/windows.hpp"
#include "machine/machine.hpp"
#include "machine/page_locations.hpp"
#include "owner/mappings/records.hpp"

namespace numatype::detail {
namespace {

constinit std::atomic<unsigned> moves = 0;

/// Empty for arguments that the kernel refuses.
address_range pages_at(const void* address, std::size_t size) {
  const address_range pages{address_of(address), round_up(size, page_size())};
  const bool is_valid = pages.begin % page_size() == 0 && pages.end() > pages.begin;
  return is_valid ? pages : address_range{};
}

/// Runs `call` in a section, but lets the errno that it leaves through.
template <class Call>
auto with_its_errno(Call call) {
  int error = errno;
  const auto result = [&] {
    const runtime_section section;
    return call(error);
  }();
  errno = error;
  return result;
}

/// A stack serves whoever runs on it. Binding explicit huge pages to a node that has none would
/// turn a reservation that the kernel has granted into SIGBUS.
bool is_plain_memory(int flags) {
  return (flags & (MAP_ANONYMOUS | MAP_STACK | MAP_GROWSDOWN | MAP_HUGETLB)) == MAP_ANONYMOUS;
}

void* call_next(const mmap_call& call, mmap_function* next) {
  return next(call.address, call.size, call.protection, call.flags, call.file, call.offset);
}

/// Pages that the call itself brings in are made on their node, which spares moving them.
void* call_next_on(slot place, const mmap_call& call, mmap_function* next, int& error) {
  const bool populates = (call.flags & (MAP_POPULATE | MAP_LOCKED)) != 0;
  const bool needs_policy = populates && place != ordinary_slot && binding_works();
  const std::optional<page_policy> before = needs_policy ? thread_policy() : std::nullopt;
  if (before) set_thread_policy(policy_of(place));
  void* result = call_next(call, next);
  if (result == MAP_FAILED) error = errno;
  if (before) set_thread_policy(*before);
  return result;
}

void* map_and_record(const mmap_call& call, mmap_function* next, slot place, int& error) {
  std::unique_lock lock(locks::mappings, std::defer_lock);
  if ((call.flags & MAP_FIXED) != 0 && has_records(pages_at(call.address, call.size))) lock.lock();
  void* result = call_next_on(place, call, next, error);
  if (result == MAP_FAILED) return result;

  const address_range pages = pages_at(result, call.size);
  if (place == ordinary_slot && !has_records(pages)) return result;
  if (!lock.owns_lock()) lock.lock();
  record_mapping(pages, place);
  lock.unlock();
  // Under mlockall, every mapping comes with its pages.
  if (place != ordinary_slot && resident_size({pages.begin, page_size()}) != 0) {
    settle_mapping_pages(pages);
  }
  return result;
}

void* call_next(const mremap_call& call, mremap_function* next) {
  return next(call.address, call.old_size, call.new_size, call.flags, call.new_address);
}

/// With no old size, mremap makes a second view of the shared mapping at that address.
address_range source_of(const mremap_call& call) {
  return pages_at(call.address, call.old_size != 0 ? call.old_size : page_size());
}

void record_remapping(const mremap_call& call, address_range pages) {
  if (call.old_size == 0) return copy_owned_pages(source_of(call), pages);
  move_records(source_of(call), pages);
  if ((call.flags & keeps_old_mapping) != 0) copy_owned_pages(pages, source_of(call));
}

/// For a call that the kernel has refused.
void* retry_if_cut(mremap_call call, mremap_function* next) {
  call.old_size = pages_at(call.address, call.old_size).size;
  call.new_size = pages_at(call.address, call.new_size).size;
  const address_range kept{address_of(call.address), std::min(call.old_size, call.new_size)};
  return errno == EFAULT && may_have_been_cut(kept) ? remap_in_pieces(call, next) : MAP_FAILED;
}

void* remap_and_record(const mremap_call& call, mremap_function* next, int& error) {
  const std::lock_guard lock(locks::mappings);
  void* result = call_next(call, next);
  if (result == MAP_FAILED) result = retry_if_cut(call, next);
  if (result == MAP_FAILED) {
    error = errno;
    return result;
  }
  record_remapping(call, pages_at(result, call.new_size));
  if (result != call.address) ++moves;
  return result;
}

void* remap_unrecorded(const mremap_call& call, mremap_function* next, int& error) {
  void* result = call_next(call, next);
  if (result == MAP_FAILED) result = retry_if_cut(call, next);
  if (result == MAP_FAILED) {
    error = errno;
  } else if (has_records(pages_at(result, call.new_size))) {
    const std::lock_guard lock(locks::mappings);
    forget_pages(pages_at(result, call.new_size));
  }
  return result;
}

bool is_programs_own(const mmap_call& call, const void* caller) {
  return is_plain_memory(call.flags) && !is_allocator_code(caller);
}

void* map(const mmap_call& call, mmap_function* next, const void* caller) {
  slot place = this_thread.current;
  if (place != ordinary_slot && !is_programs_own(call, caller)) place = ordinary_slot;
  if (place == ordinary_slot && !has_ever_recorded()) return call_next(call, next);
  return with_its_errno([&](int& error) { return map_and_record(call, next, place, error); });
}

void* remap(const mremap_call& call, mremap_function* next) {
  if (!has_ever_recorded()) return call_next(call, next);
  const bool replaces_records =
      (call.flags & MREMAP_FIXED) != 0 && has_records(pages_at(call.new_address, call.new_size));
  const auto change =
      replaces_records || has_records(source_of(call)) ? remap_and_record : remap_unrecorded;
  return with_its_errno([&](int& error) { return change(call, next, error); });
}

}  // namespace

unsigned mappings_moved() noexcept { return moves; }

void* abi2::map_for_program(const mmap_call& call, mmap_function* next,
                            const void* caller) noexcept {
  if (runtime_section::is_open()) return call_next(call, next);
  if (observer == nullptr) return map(call, next, caller);
  void* result = map(call, next, caller);
  if (result == MAP_FAILED || !is_programs_own(call, caller)) return result;
  return observer->allocated(result, round_up(call.size, page_size()), contents::mapping, caller);
}

void* abi2::remap_for_program(const mremap_call& call, mremap_function* next) noexcept {
  if (runtime_section::is_open()) return call_next(call, next);
  const std::size_t observed_size = observer != nullptr ? observer->resizing(call.address) : 0;
  void* result = remap(call, next);
  if (observed_size == 0) return result;
  const bool has_failed = result == MAP_FAILED;
  observer->allocated(has_failed ? call.address : result,
                      has_failed ? observed_size : call.new_size, contents::mapping, nullptr);
  return result;
}

int abi2::unmap_for_program(void* address, std::size_t size, munmap_function* next) noexcept {
  if (runtime_section::is_open()) return next(address, size);
  if (observer != nullptr) observer->unmapping(pages_at(address, size));
  if (!has_ever_recorded()) return next(address, size);
  const address_range pages = pages_at(address, size);
  if (!has_records(pages)) return next(address, size);
  return with_its_errno([&](int& error) {
    const std::lock_guard lock(locks::mappings);
    const int result = next(address, size);
    if (result == 0) {
      forget_pages(pages);
    } else {
      error = errno;
    }
    return result;
  });
}

}  // namespace numatype::detail
