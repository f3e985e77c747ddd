// Which of the program's own mappings are placed, page by page. No window's memory is among them.
//
// Reading takes no lock, and may be done in a signal handler. A change needs `locks::mappings`,
// which keeps the records in step with the kernel, and `locks::mapping_records`, which `fork` waits
// for.
#pragma once

#include <optional>

#include "base/shared_state.hpp"
#include "owner/mappings/page_map.hpp"

namespace numatype::detail {

/// A slot, or none, for each page. The filter is kept in step.
class page_slots {
 public:
  struct run {
    address_range range;
    std::optional<slot> place;
  };

  std::optional<slot> find(std::uintptr_t address) const noexcept {
    return slot_in(pages_.find(address));
  }

  /// A start of `range` that has one slot, or none.
  run first_run(address_range range) const noexcept {
    const page_map::run found = pages_.first_run(range);
    return {found.range, slot_in(found.value)};
  }

  template <class Visit>
  void for_each_run(address_range range, Visit visit) const {
    pages_.for_each_run(range,
                        [&](address_range part, unsigned value) { visit(part, slot_in(value)); });
  }

  bool has_any_of(address_range range) const noexcept;
  bool was_never_used() const noexcept { return pages_.was_never_used(); }
  std::size_t edge_count() const noexcept { return pages_.edge_count(); }

  /// These take whole pages. If memory is short they say so, and change nothing.
  void assign(address_range range, slot place) noexcept;
  void erase(address_range range) noexcept;

 private:
  /// A page's byte is its slot plus one, and this bit if the filter does not count the page.
  static constexpr unsigned floods = 0x80;

  static std::optional<slot> slot_in(unsigned value) noexcept {
    return value != 0 ? std::optional(value % floods - 1) : std::nullopt;
  }

  /// Takes a run out of the filter.
  static void uncount(address_range range, unsigned value) noexcept;

  page_map pages_;
};

/// What was mapped for a placed owner.
extern constinit page_slots owned_pages;

/// What the youngest `placed_range` over a page says. It overrides the other.
extern constinit page_slots declared_pages;

inline slot mapping_slot(std::uintptr_t address) noexcept {
  if (const auto declared = declared_pages.find(address)) return *declared;
  return owned_pages.find(address).value_or(ordinary_slot);
}

inline bool has_ever_recorded() noexcept {
  return !owned_pages.was_never_used() || !declared_pages.was_never_used();
}

inline bool has_records(address_range range) noexcept {
  return owned_pages.has_any_of(range) || declared_pages.has_any_of(range);
}

/// Visits each run of `range` that has a node. Without the lock, it may be gone by then.
template <class Visit>
void for_each_placed_mapping(address_range range, Visit visit) {
  const auto visit_if_placed = [&](address_range part, std::optional<slot> place) {
    if (place && *place != ordinary_slot) visit(part, *place);
  };
  declared_pages.for_each_run(range, [&](address_range part, std::optional<slot> place) {
    place ? visit_if_placed(part, place) : owned_pages.for_each_run(part, visit_if_placed);
  });
}

/// Says once that a record could not be kept.
void report_lost_record() noexcept;

}  // namespace numatype::detail
