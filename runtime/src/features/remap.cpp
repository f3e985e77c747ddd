// Moves a live window, and the program's mappings that go with it, to another physical node.
#include <mutex>
#include <numatype/remap.hpp>

#include "base/locks.hpp"
#include "base/runtime_section.hpp"
#include "features/mappings/mapping_calls.hpp"
#include "features/page_moves.hpp"
#include "heap/large_blocks.hpp"
#include "heap/windows.hpp"
#include "machine/machine.hpp"
#include "machine/map_watchers.hpp"
#include "owner/mappings/records.hpp"
#include "threads/node_threads.hpp"
#include "threads/positions.hpp"

namespace numatype::detail {
namespace {

void rebind_mappings(slot window) {
  const std::lock_guard lock(locks::mappings);
  for_each_placed_mapping(all_addresses, [=](address_range mapping, slot place) {
    if (place == window) bind_like(window, mapping);
  });
}

void move_all_pages(slot window, int physical, remap_result& result) {
  for_each_mapping(window, [&](address_range each) { move_window_pages(each, physical, result); });
  for_each_placed_mapping(all_addresses, [&](address_range mapping, slot place) {
    if (place == window) move_mapping_pages(mapping, place, result);
  });
}

void move_node(int k, int physical, remap_result& result) {
  const runtime_section section;
  const std::lock_guard lock(locks::remapping);
  {
    const threads_in_transit transit;
    rebind_window(k, physical);
    rebind_mappings(slot_of(k));
    move_threads_of(k);
  }
  // realloc and mremap may take what has not been moved yet to addresses that have been passed.
  const auto address_changes = [] { return blocks_moved() + mappings_moved(); };
  constexpr int most_passes = 8;
  for (int pass = 0; pass < most_passes; ++pass) {
    const unsigned changes_before = address_changes();
    result.failed_bytes = 0;
    move_all_pages(slot_of(k), node_for_data(k), result);
    if (address_changes() == changes_before) break;
  }
}

}  // namespace

bool try_remap(int k, int physical, remap_result& result) noexcept {
  if (!may_use_memory_of(physical)) return false;
  move_node(k, physical, result);
  notify_map_watchers();
  return true;
}

}  // namespace numatype::detail
