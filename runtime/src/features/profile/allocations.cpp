// Sees every block come and go: the placed ones as the heap's observer, and the ordinary ones by
// standing in for the next allocator.
#include <algorithm>
#include <cstring>
#include <utility>

#include "base/runtime_section.hpp"
#include "features/profile/block_table.hpp"
#include "features/profile/profile.hpp"
#include "features/profile/samples.hpp"
#include "features/profile/sites.hpp"
#include "features/profile/strays/levels.hpp"
#include "features/profile/strays/scanner.hpp"
#include "features/profile/thread_notes.hpp"
#include "features/profile/traffic/accesses.hpp"
#include "features/profile/traffic/modelled_machine.hpp"
#include "features/profile/traffic/sharing.hpp"
#include "heap/observer.hpp"
#include "lifecycle/diversions/redirect.hpp"
#include "owner/mappings/records.hpp"

namespace numatype::detail::profiling {
namespace {

/// A pointer that a block's last user left in it would lead a scan astray. Clearing more than this
/// would bring in pages that the program may never use.
constexpr std::size_t most_bytes_cleared = 4096;

slot slot_of_block(const block& one) {
  return one.is_mapping ? mapping_slot(one.range.begin) : window_of(one.range.pointer());
}

[[gnu::noinline]] site_index sample_block(block& added, stratum& kind, bool is_traced,
                                          const void* caller) {
  if (runtime_section::is_open() || is_unwinder(caller)) return unknown_site;
  const runtime_section section;
  const sample_index index = kind.take_sample(added.range, is_traced);
  if (index == no_sample) return unknown_site;
  added.is_sampled = true;
  if (is_tracing) begin_sharing(index);
  return sample_at(index).site;
}

[[gnu::noinline]] void end_sample(const block& ended) {
  const sample_index index = sample_of(ended.range.begin);
  if (index == no_sample) return;
  if (is_tracing) end_sharing(index);
  drop_sample(index);
}

[[gnu::always_inline]] inline void remove(const block& ended) {
  live_blocks.remove(ended);
  if (ended.is_sampled) end_sample(ended);
  if (is_tracing && slot_of_block(ended) == ordinary_slot) forget_first_touch(ended);
}

void end_now(const void* begin) {
  wait_for_scan();
  const block ended = live_blocks.at(address_of(begin));
  if (!ended) return;
  count_release(own_notes(), slot_of_block(ended), ended);
  remove(ended);
}

class watcher final : public heap_observer {
 public:
  void* allocated(void* begin, std::size_t size, contents held,
                  const void* caller) noexcept override {
    if (begin == nullptr || address_of(begin) % block_table::alignment != 0) return begin;
    if (held == contents::undefined) std::memset(begin, 0, std::min(size, most_bytes_cleared));

    thread_notes& notes = own_notes();
    if (!notes.freed.is_empty() && held != contents::mapping && !runtime_section::is_open()) {
      finish_frees(notes.freed);
    }
    block added{.range = {address_of(begin), round_up(std::max(size, sizeof begin), sizeof begin)},
                .is_object = std::exchange(notes.is_making_object, false),
                .is_mapping = held == contents::mapping};
    const bool is_traced = is_tracing && note_allocation(added);
    stratum& kind = stratum::of(caller, __builtin_frame_address(0), added.range.size, is_traced);
    notes.latest_site =
        kind.wants_sample(notes.random) ? sample_block(added, kind, is_traced, caller) : unknown_site;
    live_blocks.add(added);
    count_allocation(notes, slot_of_block(added), added.range.size);
    return begin;
  }

  bool freeing(const void* begin) noexcept override {
    wait_for_scan();
    const block ended = live_blocks.at(address_of(begin));
    if (!ended) return false;
    thread_notes& notes = own_notes();
    if (runtime_section::is_open() || !notes.is_taken.load(std::memory_order_relaxed)) {
      end_now(begin);
      return false;
    }
    notes.freed.add(ended);
    if (count_release(notes, slot_of_block(ended), ended)) finish_frees(notes.freed);
    return true;
  }

  /// An allocator's chunk may begin where one of its blocks does.
  void unmapping(const void* pages) noexcept override {
    if (live_blocks.at(address_of(pages)).is_mapping) end_now(pages);
  }

  std::size_t resizing(const void* begin) noexcept override {
    wait_for_scan();
    const block ended = live_blocks.at(address_of(begin));
    if (!ended) return 0;
    own_notes().unreported[slot_of_block(ended)] -= ended.range.size;
    remove(ended);
    return ended.range.size;
  }

  void making_object() noexcept override {
    own_notes().is_making_object = true;
    note_new_object();
  }
};

constinit watcher watching;
constinit c_allocator real{};

void* watched_malloc(std::size_t size) {
  return watching.allocated(real.malloc(size), size, contents::undefined,
                            __builtin_return_address(0));
}

void* watched_calloc(std::size_t count, std::size_t size) {
  return watching.allocated(real.calloc(count, size), count * size, contents::defined,
                            __builtin_return_address(0));
}

void* watched_realloc(void* old, std::size_t size) {
  if (size == 0) end_now(old);
  const std::size_t old_size = watching.resizing(old);
  void* resized = real.realloc(old, size);
  const bool has_failed = resized == nullptr && size != 0;
  watching.allocated(has_failed ? old : resized, has_failed ? old_size : size, contents::defined,
                     __builtin_return_address(0));
  return resized;
}

void watched_free(void* begin) {
  if (!watching.freeing(begin)) real.free(begin);
}

template <auto Function>
void* watched_aligned(std::size_t alignment, std::size_t size) {
  return watching.allocated((real.*Function)(alignment, size), size, contents::undefined,
                            __builtin_return_address(0));
}

int watched_posix_memalign(void** result, std::size_t alignment, std::size_t size) {
  const int error = real.posix_memalign(result, alignment, size);
  if (error == 0) watching.allocated(*result, size, contents::undefined, __builtin_return_address(0));
  return error;
}

void watch_next_allocator() {
  real = process.next;
  process.next = {watched_malloc,
                  watched_calloc,
                  watched_realloc,
                  watched_free,
                  watched_aligned<&c_allocator::memalign>,
                  watched_aligned<&c_allocator::aligned_alloc>,
                  watched_posix_memalign,
                  real.usable_size};
  std::ranges::replace(process.ordinary_new, real.malloc, &watched_malloc);
  std::ranges::replace(process.ordinary_delete, real.free, &watched_free);
}

using tracking = void(const void*, std::size_t, int);
constinit tracking* real_track = nullptr;
constinit tracking* real_untrack = nullptr;

/// `make_shared` puts its counts before the object.
void watched_track(const void* object, std::size_t size, int k) {
  real_track(object, size, k);
  note_new_object();
  if (window_of(object) != slot_of(k)) return;
  block holder = live_blocks.at(address_of(object));
  if (!holder) holder = live_blocks.at(address_of(object) - block_table::alignment);
  if (!holder) return;
  holder.is_object = true;
  live_blocks.add(holder);
}

void watched_untrack(const void* object, std::size_t size, int k) {
  if (window_of(object) != slot_of(k)) note_end_of_root();
  real_untrack(object, size, k);
}

}  // namespace

void finish_frees(late_frees& kept) noexcept {
  kept.drain([](const block& ended) {
    remove(ended);
    void* begin = ended.range.pointer();
    window_of(begin) != ordinary_slot ? release_unobserved(begin) : real.free(begin);
  });
}

bool watch_allocations() noexcept {
  if (!live_blocks.open() || !open_samples()) return false;
  note_executable();
  start_levels();
  observer = &watching;
  watch_next_allocator();
  redirect({{{"numatype_abi1_track", watched_track, real_track},
             {"numatype_abi1_untrack", watched_untrack, real_untrack}}});
  return true;
}

}  // namespace numatype::detail::profiling
