#include "features/page_moves.hpp"

#include <algorithm>
#include <mutex>

#include "base/locks.hpp"
#include "base/settings.hpp"
#include "machine/machine.hpp"
#include "machine/mappings.hpp"
#include "machine/memory_policy.hpp"
#include "machine/page_locations.hpp"
#include "owner/mappings/records.hpp"

namespace numatype::detail {
namespace {

/// Drops from a batch the pages that are on `physical`, or on no node.
std::span<void*> keep_strays(std::span<void*> pages, int physical) {
  const batch_nodes nodes = locate(pages);
  std::size_t count = 0;
  for (std::size_t i = 0; i < pages.size(); ++i) {
    if (nodes[i] != physical && nodes[i] != no_node) pages[count++] = pages[i];
  }
  return pages.first(count);
}

std::size_t stray_size(address_range range, int physical) {
  resident_pages walk(range);
  std::size_t count = 0;
  for (auto pages = walk.next_batch(); !pages.empty(); pages = walk.next_batch()) {
    count += keep_strays(pages, physical).size();
  }
  return count * page_size();
}

void move_strays(address_range range, int physical) {
  batch_nodes targets;
  batch_nodes status;
  targets.fill(physical);
  resident_pages walk(range);
  for (auto pages = walk.next_batch(); !pages.empty(); pages = walk.next_batch()) {
    move_pages_to(keep_strays(pages, physical), targets.data(), status.data());
  }
}

/// Returns how much is left behind. `mbind` claims success while it skips partly purged huge pages
/// and busy ones; containers forbid `move_pages`. So it takes both, and then a count.
std::size_t move_range(address_range range, int physical) {
  constexpr int retries = 3;
  bind_pages(range, physical, process_settings().policy, existing_pages::move);
  std::size_t left = stray_size(range, physical);
  for (int round = 0; round < retries && left > 0; ++round) {
    move_strays(range, physical);
    left = stray_size(range, physical);
  }
  return left;
}

/// Moves only the parts that still belong to `place`: the program may have unmapped the others.
std::size_t move_mapped_range(address_range range, slot place) {
  const std::lock_guard lock(locks::mappings);
  std::size_t left = 0;
  for_each_placed_mapping(range, [&](address_range part, slot found) {
    if (found == place) left += move_range(part, node_for_data(node_of_slot(place)));
  });
  return left;
}

/// `mbind` stops every page fault and every mmap of the process until it returns, so it is given
/// one huge page's worth at a time.
template <class Move>
void move_in_steps(address_range mapping, int physical, remap_result& result, Move move) {
  for (std::uintptr_t begin = mapping.begin; begin < mapping.end();) {
    const std::uintptr_t end = std::min(round_up(begin + 1, huge_page_size()), mapping.end());
    const address_range step{begin, end - begin};
    const std::size_t before = stray_size(step, physical);
    const std::size_t left = before > 0 && binding_works() ? move(step) : before;
    result.moved_bytes += before - std::min(before, left);
    result.failed_bytes += left;
    begin = end;
  }
}

/// `mbind` would move none: to the kernel, a page on any of the nodes is in place.
void spread_pages(address_range range) {
  const id_list& nodes = process_usable_nodes();
  if (nodes.size() == 1 || !binding_works()) return;
  batch_nodes targets;
  batch_nodes status;
  resident_pages walk(range);
  for (auto pages = walk.next_batch(); !pages.empty(); pages = walk.next_batch()) {
    for (std::size_t i = 0; i < pages.size(); ++i) {
      targets[i] = nodes[address_of(pages[i]) / page_size() % nodes.size()];
    }
    move_pages_to(pages, targets.data(), status.data());
  }
}

}  // namespace

void move_window_pages(address_range range, int physical, remap_result& result) noexcept {
  move_in_steps(range, physical, result,
                [=](address_range step) { return move_range(step, physical); });
}

void move_mapping_pages(address_range range, slot place, remap_result& result) noexcept {
  if (place == interleaved_slot) return spread_pages(range);
  move_in_steps(range, node_for_data(node_of_slot(place)), result,
                [=](address_range step) { return move_mapped_range(step, place); });
}

void settle_mapping_pages(address_range range) noexcept {
  remap_result unused{};
  for_each_placed_mapping(
      range, [&](address_range part, slot place) { move_mapping_pages(part, place, unused); });
}

}  // namespace numatype::detail
