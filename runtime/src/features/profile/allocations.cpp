#include "features/profile/allocations.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "base/runtime_section.hpp"
#include "features/profile/front_caches.hpp"
#include "features/profile/profile.hpp"
#include "features/profile/samples.hpp"
#include "features/profile/sites.hpp"
#include "features/profile/strays/levels.hpp"
#include "features/profile/strays/scanner.hpp"
#include "features/profile/strays/search.hpp"
#include "features/profile/thread_notes.hpp"
#include "features/profile/traffic/accesses.hpp"
#include "features/profile/traffic/modelled_machine.hpp"
#include "features/profile/traffic/sharing.hpp"
#include "heap/observer.hpp"
#include "lifecycle/diversions/loaded_objects.hpp"
#include "lifecycle/diversions/redirect.hpp"
#include "owner/mappings/records.hpp"

namespace numatype::detail::profiling {
namespace {

/// Clearing more than this would bring in pages that the program may never use.
constexpr std::size_t most_bytes_cleared = 4096;

slot slot_of_block(const block& one) {
  return one.is_mapping ? mapping_slot(one.range.begin) : window_of(one.range.pointer());
}

/// A placed block's stack is of use only if it moves to another node, and unwinding is slow.
bool is_spared(const thread_notes& notes, const block& added, slot place) {
  constexpr unsigned always_considered = 256;
  const bool is_one_in_16 = notes.random >> 60 == 0;
  return place != ordinary_slot && !is_tracing && added.range.size < notable_size &&
         notes.placed_allocations > always_considered && !is_one_in_16;
}

[[gnu::noinline]] bool sample_block(thread_notes& notes, address_range added, stratum& kind,
                                    bool is_traced, const void* caller) {
  if (runtime_section::is_open() || is_unwinder(caller)) return false;
  const runtime_section section;
  const sample_index index = kind.take_sample(added, is_traced);
  if (index == no_sample) return false;
  if (is_tracing) begin_sharing(index);
  notes.latest_site = sample_at(index).site;
  return true;
}

[[gnu::noinline]] void end_sample(std::uintptr_t begin) {
  const sample_index index = sample_of(begin);
  if (index == no_sample) return;
  if (is_tracing) end_sharing(index);
  drop_sample(index);
}

void end_now(const void* begin) {
  wait_for_scan();
  const block ended = live_blocks.at(address_of(begin));
  if (!ended) return;
  count_release(own_notes(), slot_of_block(ended), ended);
  forget_block(ended);
}

/// False for a thread that is ending, or that holds a lock of the runtime's.
bool may_keep_blocks(const thread_notes& notes) {
  return notes.is_taken.load(std::memory_order_relaxed) && !runtime_section::is_open();
}

std::size_t in_whole_words(std::size_t size) {
  return round_up(std::max(size, sizeof(void*)), sizeof(void*));
}

[[gnu::always_inline]] inline void* begin_block(void* begin, std::size_t size, slot place,
                                                contents held, const void* caller) {
  if (begin == nullptr || address_of(begin) % block_table::alignment != 0) return begin;
  block added{.range = {address_of(begin), in_whole_words(size)},
              .is_mapping = held == contents::mapping};
  if (held == contents::undefined) {
    size <= 48 ? clear_small(begin, added.range.size)
               : static_cast<void>(std::memset(begin, 0, std::min(size, most_bytes_cleared)));
  }
  // A scan reads the whole of the last word.
  for (std::size_t at = size; at < added.range.size; ++at) static_cast<char*>(begin)[at] = 0;
  thread_notes& notes = own_notes();
  if (!notes.freed.is_empty() && !added.is_mapping && !runtime_section::is_open()) {
    finish_frees(notes.freed);
  }
  if (place != ordinary_slot) added.is_object = std::exchange(notes.is_making_object, false);

  const bool is_traced = is_tracing && note_allocation(added.range, added.is_mapping);
  stratum& kind = stratum::of(caller, __builtin_frame_address(0), added.range.size, is_traced);
  notes.latest_site = unknown_site;
  if (kind.wants_sample(notes.random) && !is_spared(notes, added, place)) [[unlikely]]
    added.is_sampled = sample_block(notes, added.range, kind, is_traced, caller);
  live_blocks.add(added);
  count_allocation(notes, place, added.range.size);
  return begin;
}

/// True if the block is kept, to be freed later.
[[gnu::always_inline]] inline bool end_block(const void* begin, slot place) {
  wait_for_scan();
  const block ended = live_blocks.at(address_of(begin));
  if (!ended) return false;
  thread_notes& notes = own_notes();
  if (!may_keep_blocks(notes)) [[unlikely]] {
    end_now(begin);
    return false;
  }
  if (place != ordinary_slot && give_to_front_cache(notes, ended)) return true;
  notes.freed.add(ended);
  if (count_release(notes, place, ended)) finish_frees(notes.freed);
  return true;
}

class watcher final : public heap_observer {
 public:
  void* allocated(void* begin, std::size_t size, contents held,
                  const void* caller) noexcept override {
    const slot window = window_of(begin);
    if (held == contents::mapping) own_notes().latest_mapping = address_of(begin);
    begin_block(begin, size, held == contents::mapping ? mapping_slot(address_of(begin)) : window,
                held, caller);
    if (window != ordinary_slot && !is_tracing && may_keep_blocks(own_notes())) {
      fill_front_cache(own_notes(), window,
                       held == contents::undefined ? in_whole_words(size) : SIZE_MAX);
    }
    return begin;
  }

  bool freeing(const void* begin) noexcept override { return end_block(begin, window_of(begin)); }

  /// An allocator's chunk may begin where one of its blocks does. A mapping is aligned by cutting
  /// off its ends, straight after it is made.
  void unmapping(address_range pages) noexcept override {
    block whole = live_blocks.at(pages.begin);
    if (!whole.is_mapping) whole = live_blocks.at(own_notes().latest_mapping);
    if (!whole.is_mapping || !whole.range.contains(pages.begin)) return;
    const bool cuts_head = pages.begin == whole.range.begin;
    const bool cuts_tail = pages.end() >= whole.range.end();
    if (cuts_head && cuts_tail) {
      end_now(pages.pointer());
    } else if (cuts_head) {
      shrink(whole, {pages.end(), whole.range.end() - pages.end()});
    } else if (cuts_tail) {
      shrink(whole, {whole.range.begin, pages.begin - whole.range.begin});
    }
  }

  std::size_t resizing(const void* begin) noexcept override {
    wait_for_scan();
    const block ended = live_blocks.at(address_of(begin));
    if (!ended) return 0;
    own_notes().unreported[slot_of_block(ended)] -= ended.range.size;
    forget_block(ended);
    return ended.range.size;
  }

  void making_object() noexcept override {
    own_notes().is_making_object = true;
    hide_front_caches();
    note_new_object();
  }

  void opening_scope(slot place) noexcept override {
    has_had_scope[place].store(true, std::memory_order_relaxed);
  }

 private:
  void shrink(const block& whole, address_range rest) {
    const sample& old = sample_at(sample_of(whole.range.begin));
    const auto [weight, site] = std::pair(old.weight, old.site);
    resizing(whole.range.pointer());
    const sample_index index = whole.is_sampled ? add_sample(rest, weight, site) : no_sample;
    if (index != no_sample && is_tracing) begin_sharing(index);
    live_blocks.add({.range = rest, .is_sampled = index != no_sample, .is_mapping = true});
    own_notes().unreported[slot_of_block(whole)] += rest.size;
    own_notes().latest_mapping = rest.begin;
  }
};

constinit watcher watching;
constinit c_allocator real{};

/// Not if the allocator has left `malloc_usable_size` to the C library.
constinit bool can_measure_blocks = false;

void* watched_malloc(std::size_t size) {
  return begin_block(real.malloc(size), size, ordinary_slot, contents::undefined,
                     __builtin_return_address(0));
}

void* watched_calloc(std::size_t count, std::size_t size) {
  return watching.allocated(real.calloc(count, size), count * size, contents::defined,
                            __builtin_return_address(0));
}

void* watched_realloc(void* old, std::size_t size) {
  if (old == nullptr)
    return watching.allocated(real.realloc(old, size), size, contents::undefined,
                              __builtin_return_address(0));
  if (size == 0) end_now(old);
  const std::size_t old_size = watching.resizing(old);
  const std::size_t kept_size = can_measure_blocks ? real.usable_size(old) : size;
  void* resized = real.realloc(old, size);
  clear_growth(resized, kept_size, size);
  const bool has_failed = resized == nullptr && size != 0;
  watching.allocated(has_failed ? old : resized, has_failed ? old_size : size, contents::defined,
                     __builtin_return_address(0));
  return resized;
}

void watched_free(void* begin) {
  if (!end_block(begin, ordinary_slot)) real.free(begin);
}

template <auto Function>
void* watched_aligned(std::size_t alignment, std::size_t size) {
  return watching.allocated((real.*Function)(alignment, size), size, contents::undefined,
                            __builtin_return_address(0));
}

int watched_posix_memalign(void** result, std::size_t alignment, std::size_t size) {
  const int error = real.posix_memalign(result, alignment, size);
  if (error == 0)
    watching.allocated(*result, size, contents::undefined, __builtin_return_address(0));
  return error;
}

void watch_next_allocator() {
  real = process.next;
  can_measure_blocks = initial_object_at(reinterpret_cast<std::uintptr_t>(real.usable_size)) ==
                       initial_object_at(reinterpret_cast<std::uintptr_t>(real.realloc));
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
constinit original<tracking> real_track;
constinit original<tracking> real_untrack;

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

void forget_block(const block& ended) noexcept {
  live_blocks.remove(ended);
  if (ended.is_sampled) end_sample(ended.range.begin);
  if (is_tracing) forget_first_touch(ended.range, ended.is_mapping);
}

void finish_frees(late_frees& kept) noexcept {
  kept.drain([](const block& ended) {
    [[clang::always_inline]] forget_block(ended);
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
