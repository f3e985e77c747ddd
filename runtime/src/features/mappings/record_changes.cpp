#include "features/mappings/record_changes.hpp"

#include <algorithm>
#include <mutex>

#include "base/locks.hpp"
#include "features/mappings/mapping_budget.hpp"
#include "heap/windows.hpp"
#include "owner/mappings/declarations.hpp"
#include "owner/mappings/records.hpp"

namespace numatype::detail {
namespace {

void forget_declared(address_range pages) {
  if (!declared_pages.has_any_of(pages)) return;
  declared_pages.erase(pages);
  erase_declarations(pages);
}

void forget(address_range pages) {
  owned_pages.erase(pages);
  forget_declared(pages);
}

address_range beyond(address_range range, std::size_t offset) {
  return {range.begin + offset, range.size - offset};
}

/// `to` is at least as long.
void copy_slots(page_slots& records, address_range from, address_range to) {
  records.for_each_run(from, [&](address_range part, std::optional<slot> place) {
    if (!place) return;
    address_range target{to.begin + (part.begin - from.begin), part.size};
    if (part.end() == from.end()) target.size = to.end() - target.begin;
    // What stays where it is must not be counted again at every step of its growth.
    if (to.begin == from.begin) target = beyond(target, part.size);
    if (target.size != 0) records.assign(target, *place);
  });
}

}  // namespace

void record_mapping(address_range pages, slot place) noexcept {
  const bool is_placed = place != ordinary_slot && !touches_window(pages) &&
                         may_bind_another_mapping() && bind_like(place, pages);
  if (!is_placed) return forget_pages(pages);
  const std::lock_guard lock(locks::mapping_records);
  forget_declared(pages);
  owned_pages.assign(pages, place);
}

void forget_pages(address_range pages) noexcept {
  const std::lock_guard lock(locks::mapping_records);
  forget(pages);
}

void move_records(address_range from, address_range to) noexcept {
  const std::lock_guard lock(locks::mapping_records);
  const bool stays = to.begin == from.begin;
  const address_range kept{from.begin, std::min(from.size, to.size)};
  forget(beyond(from, kept.size));
  forget(stays ? beyond(to, kept.size) : to);
  if (declared_pages.has_any_of(kept)) move_declarations(kept, to);
  for (page_slots* records : {&owned_pages, &declared_pages}) {
    copy_slots(*records, kept, to);
    if (!stays) records->erase(kept);
  }
}

void copy_owned_pages(address_range from, address_range to) noexcept {
  const std::lock_guard lock(locks::mapping_records);
  forget(to);
  copy_slots(owned_pages, from, to);
}

}  // namespace numatype::detail
