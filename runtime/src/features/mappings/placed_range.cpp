// The beginning and the end of a placed_range.
#include <algorithm>
#include <mutex>
#include <numatype/placed_range.hpp>

#include "base/locks.hpp"
#include "base/runtime_section.hpp"
#include "features/page_moves.hpp"
#include "heap/windows.hpp"
#include "lifecycle/lifecycle.hpp"
#include "machine/machine.hpp"
#include "owner/mappings/declarations.hpp"
#include "owner/mappings/records.hpp"

namespace numatype::detail {
namespace {

/// Needs `locks::mappings`.
constinit std::uint64_t last_ticket = 0;

/// The start of `range` that has the policy of its first page. The kernel tells of one address at a
/// time, so a stretch with another policy is missed if it is shorter than `stride`.
declaration first_policy(address_range range, std::size_t stride) {
  declaration found{.range = {range.begin, page_size()}, .policy = policy_at(range.begin)};
  while (found.range.size < range.size && stride != 0) {
    const std::size_t size = std::min(found.range.size + stride, range.size);
    if (policy_at(range.begin + size - page_size()) == found.policy) {
      found.range.size = size;
    } else {
      stride = stride / 2 / page_size() * page_size();
    }
  }
  return found;
}

/// Notes the policies that the program has set for itself.
void save_policies(address_range range) {
  constexpr std::size_t samples = 256;
  const std::size_t stride = round_up(range.size / samples, page_size());
  while (range.size != 0) {
    const declaration found = first_policy(range, stride);
    if (found.policy != page_policy{}) add_declaration(found);
    range = {found.range.end(), range.size - found.range.size};
  }
}

void set_policy_if_allowed(address_range range, const page_policy& policy) {
  if (binding_works()) set_policy(range, policy);
}

void show(address_range range, slot place) {
  declared_pages.assign(range, place);
  if (place == ordinary_slot) return set_policy_if_allowed(range, {});
  if (!bind_like(place, range)) report_bind_failure(ENOMEM);
}

/// For pages that no placed_range covers any longer.
void restore(const declaration& original) {
  declared_pages.erase(original.range);
  erase_declarations(original.range);
  owned_pages.for_each_run(original.range, [&](address_range part, std::optional<slot> place) {
    if (place) {
      bind_like(*place, part);
    } else {
      set_policy_if_allowed(part, original.policy);
    }
  });
}

std::uint64_t declare(address_range pages, slot place) {
  const std::lock_guard mappings(locks::mappings);
  const std::lock_guard records(locks::mapping_records);
  declared_pages.for_each_run(pages, [](address_range part, std::optional<slot> declared) {
    if (declared) return;
    owned_pages.for_each_run(part, [](address_range rest, std::optional<slot> owner) {
      if (!owner) save_policies(rest);
    });
  });
  if (!add_declaration({.range = pages, .ticket = ++last_ticket, .place = place, .policy = {}})) {
    return 0;
  }
  show(pages, place);
  return last_ticket;
}

/// Ends one of a ticket's declarations, and gives its range. Empty if none is left.
address_range withdraw_one(std::uint64_t ticket) {
  const std::lock_guard mappings(locks::mappings);
  const std::lock_guard records(locks::mapping_records);
  const address_range pages = remove_declaration(ticket);
  for (std::uintptr_t begin = pages.begin; begin < pages.end();) {
    const declaration next = first_declaration({begin, pages.end() - begin});
    next.ticket != 0 ? show(next.range, next.place) : restore(next);
    begin = next.range.end();
  }
  return pages;
}

}  // namespace

const char* begin_placed_range(const void* address, std::size_t size, int k,
                               std::uint64_t& ticket) noexcept {
  if (size == 0) return nullptr;
  if (size > all_addresses.size || address_of(address) > all_addresses.size - size) {
    return "go beyond the address space";
  }
  const runtime_section section;
  const std::uintptr_t begin = address_of(address) / page_size() * page_size();
  const address_range pages{begin, round_up(address_of(address) + size, page_size()) - begin};
  if (touches_window(pages)) {
    return "hold memory that numatype allocated, which has its node already";
  }
  if (!is_mapped(pages)) return "are not all mapped";
  if (!begin_placing()) return nullptr;
  ticket = declare(pages, slot_of(k));
  settle_mapping_pages(pages);
  return nullptr;
}

void end_placed_range(std::uint64_t ticket) noexcept {
  const runtime_section section;
  for (address_range pages; (pages = withdraw_one(ticket)).size != 0;) settle_mapping_pages(pages);
}

}  // namespace numatype::detail
