// What an owner answers, in the cases that the interposers cannot settle, and what changes that.
// Guards run in signal handlers, so nothing here may take a lock or call malloc.
#include <numatype/abi.hpp>
#include <numatype/this_node.hpp>
#include <optional>

#include "base/runtime_section.hpp"
#include "base/settings.hpp"
#include "base/shared_state.hpp"
#include "heap/reservation.hpp"
#include "lifecycle/lifecycle.hpp"
#include "owner/fibers/fiber_stacks.hpp"
#include "owner/mappings/records.hpp"
#include "owner/thread_ranges.hpp"
#include "owner/threads/viewpoint.hpp"
#include "owner/tracked_ranges.hpp"
#include "threads/thread_exit.hpp"
#include "threads/thread_stack.hpp"

namespace numatype::detail {
namespace {

constinit thread_local thread_ranges tracked_for_this_thread;

side_table::range range_of(const void* object, std::size_t size, int k) {
  return {address_of(object), size, slot_of(k) + 1};
}

/// True for nearly every numa<> on the heap: it is in its own window, with nothing tracked nearby.
bool answers_by_itself(const void* object, int k) {
  return is_reserved(object) && slice_of(object).answer() == slot_of(k) &&
         slot_of(k) != ordinary_slot;
}

[[gnu::noinline]] void report_full_table() {
  message cause;
  cause.append("there is no memory left for the table of numa<> objects.");
  static first_time first;
  degrade(first, cause, "What such an object allocates may not be placed.");
}

/// The kernel maps nothing there unless it is asked for that very address.
[[gnu::noinline]] void report_high_address() {
  message cause;
  cause.append("a numa<> object lies above the first 256 TiB of addresses.");
  static first_time first;
  degrade(first, cause, "What it allocates may not be placed.");
}

/// True if the table has changed.
[[gnu::noinline]] bool track(const void* object, std::size_t size, int k) {
  if (!begin_placing()) return false;
  if (address_of(object) >> side_table::address_bits != 0) report_high_address();
  if (window_of(object) != ordinary_slot) {
    const bool in_own_window = window_of(object) == slot_of(k);
    if (in_own_window && tracked.find(address_of(object)) == 0 && !is_fiber_local(object)) {
      return false;
    }
    note_in_slices({address_of(object), size});
  }
  const runtime_section section;
  const auto result = tracked.insert(range_of(object, size, k));
  if (result == side_table::insertion::out_of_memory) report_full_table();
  return result == side_table::insertion::added;
}

void untrack_for_this_thread() {
  while (const auto range = tracked_for_this_thread.pop()) tracked.erase(*range);
}

void untrack_at_thread_exit(side_table::range range) {
  const runtime_section section;
  at_thread_exit(untrack_for_this_thread);
  if (tracked_for_this_thread.push(range)) return;
  tracked.erase(range);
  report_full_table();
}

/// What an owner on the running fiber's stack answers. That stack may be a member of a numa<>.
slot answer_of_fiber_local(const void* owner) {
  const side_table::range object = tracked.find_range(address_of(owner));
  const bool holds_stack = address_of(__builtin_frame_address(0)) - object.begin < object.size;
  return object.size == 0 || holds_stack ? defers : object.answer - 1;
}

/// The answer of a mapping that the program made, which may also be a thread's stack.
slot answer_of_mapping(const void* owner, slot place) {
  if (!this_thread.stack_is_known) look_up_stack();
  return is_null_or_on_stack(owner) ? defers : place;
}

/// For an owner that the filter suspects. Nothing if no range has a say.
std::optional<slot> answer_of_ranges(const void* owner) {
  if (is_fiber_local(owner)) return answer_of_fiber_local(owner);
  if (const unsigned answer = tracked.find(address_of(owner))) return answer - 1;
  if (const slot place = mapping_slot(address_of(owner))) return answer_of_mapping(owner, place);
  return std::nullopt;
}

slot answer_of(const void* owner) {
  if (process.filter.suspicion(address_of(owner)) != 0) {
    if (const auto answer = answer_of_ranges(owner)) return *answer;
  }
  if (const slot window = window_of(owner)) return window;
  return answer_of_unplaced(owner);
}

[[gnu::noinline, clang::preserve_most]] const void* if_tracked_or_in_window(
    const void* owner) noexcept {
  const slot answer = answer_of_ranges(owner).value_or(window_of(owner));
  return answer != ordinary_slot && answer != defers ? owner : nullptr;
}

}  // namespace

slot abi2::look_up(const void* owner) noexcept {
  const std::uint32_t version = process.filter.version(address_of(owner));
  const slot answer = answer_of(owner);
  // A mapping comes and goes with no change of version.
  if (is_reserved(owner) && !slice_of(owner).is_in_arena()) return answer;
  // So does a fiber.
  if (is_on_fiber_stack(owner)) return answer;

  // Again if a signal handler has written part of the entry meanwhile.
  const remembered_answer learnt{~address_of(owner), version, answer};
  do {
    memory_for(owner) = learnt;
    std::atomic_signal_fence(std::memory_order_seq_cst);
  } while (memory_for(owner) != learnt);
  return answer;
}

int window_holding(const void* address) noexcept {
  const slot window = window_of(address);
  if (window != ordinary_slot || process.filter.suspicion(address_of(address)) == 0) {
    return node_of_slot(window);
  }
  return node_of_slot(mapping_slot(address_of(address)));
}

}  // namespace numatype::detail

using namespace numatype::detail;

#pragma GCC visibility push(default)

const void* numatype_abi1_node(int k) noexcept {
  static constexpr char ordinary_owner = 0;
  if (slot_of(k) == ordinary_slot || !begin_placing()) return &ordinary_owner;
  return token_owner(slot_of(k));
}

const void* numatype_abi1_per_node(int k) noexcept {
  if (k < 0) k = numatype::this_node();
  return numatype_abi1_node(is_logical_node(k) ? nearest_of_first_nodes(k) : numatype::ordinary);
}

[[clang::preserve_most]] const void* numatype_abi1_if_placed(const void* owner) noexcept {
  if (process.filter.suspicion(address_of(owner)) == 0) [[likely]]
    return window_of(owner) != ordinary_slot ? owner : nullptr;
  return if_tracked_or_in_window(owner);
}

unsigned numatype_abi1_save() noexcept { return token_for(this_thread.current); }

bool numatype_abi1_is_usual_new(void* (*operator_new)(std::size_t)) noexcept {
  using function = decltype(operator_new);
  return operator_new == function{::operator new } || operator_new == function{::operator new[] };
}

void* numatype_abi1_new_through(std::size_t size, const void* inner, const void* outer,
                                void* (*operator_new)(std::size_t)) {
  if (!is_placing()) return operator_new(size);
  slot answer = answer_of(inner);
  if (answer == defers) answer = answer_of(outer);
  const current_slot_override on(answer == defers ? this_thread.current : answer);
  return operator_new(size);
}

void numatype_abi1_track(const void* object, std::size_t size, int k) noexcept {
  if (!answers_by_itself(object, k)) track(object, size, k);
}

void numatype_abi1_untrack(const void* object, std::size_t size, int k) noexcept {
  if (answers_by_itself(object, k) || process.filter.suspicion(address_of(object)) == 0) return;
  tracked.erase(range_of(object, size, k));
}

void numatype_abi1_track_for_thread(const void* object, std::size_t size, int k) noexcept {
  if (track(object, size, k)) untrack_at_thread_exit(range_of(object, size, k));
}

#pragma GCC visibility pop
