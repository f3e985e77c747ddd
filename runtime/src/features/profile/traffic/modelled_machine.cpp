#include "features/profile/traffic/modelled_machine.hpp"

#include <sched.h>

#include <algorithm>

#include "base/settings.hpp"
#include "features/profile/profile.hpp"
#include "machine/machine.hpp"
#include "owner/mappings/records.hpp"
#include "owner/threads/new_threads.hpp"
#include "threads/node_threads.hpp"
#include "threads/positions.hpp"

namespace numatype::detail::profiling {
namespace {

constexpr unsigned page_shift = 12;

constinit unsigned count = 0;
constinit bool is_this_machine = false;

/// Each page's node, plus one.
constinit address_table<std::uint8_t, page_shift> first_touch;

unsigned index_of_physical(int physical) {
  const id_list& usable = process_usable_nodes();
  return (std::ranges::find(usable, physical) - usable.begin()) % count;
}

unsigned home_of_logical(int k) {
  if (is_this_machine) return index_of_physical(node_for_data(k));
  return (k + (process_settings().policy == memory_policy::remote ? 1 : 0)) % count;
}

}  // namespace

void prepare_modelled_machine() noexcept {
  const unsigned asked = shared->nodes_asked_for;
  is_this_machine = asked == 0 && node_count() > 1;
  count = asked != 0 ? asked : std::max(node_count(), 2);
  if (asked == 0) return;
  pretend_node_count(static_cast<int>(asked));
  model_positions(node_of_this_thread);
}

bool open_modelled_machine() noexcept { return first_touch.open(); }

unsigned modelled_node_count() noexcept { return count; }

unsigned node_of_this_thread() noexcept {
  if (is_this_machine) {
    unsigned physical = 0;
    getcpu(nullptr, &physical);
    return index_of_physical(static_cast<int>(physical));
  }
  const int k = followed_node();
  return (k != ordinary ? k : thread_number()) % count;
}

unsigned home_of(std::uintptr_t address, unsigned toucher) noexcept {
  slot place = window_of(reinterpret_cast<void*>(address));
  if (place == ordinary_slot) place = mapping_slot(address);
  if (place == interleaved_slot) return (address >> page_shift) % count;
  if (place != ordinary_slot) return home_of_logical(node_of_slot(place));

  if (const unsigned known = first_touch.get(address)) return known - 1;
  first_touch.set(address, toucher + 1);
  return toucher;
}

void forget_first_touch(address_range ended, bool is_mapping) noexcept {
  if (is_mapping || ended.size >= smallest_mapped_size) first_touch.clear(ended);
}

}  // namespace numatype::detail::profiling
