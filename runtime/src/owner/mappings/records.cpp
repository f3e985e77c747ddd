#include "owner/mappings/records.hpp"

#include "base/settings.hpp"

namespace numatype::detail {
namespace {

/// The filter takes a byte and some time for every 64 that it counts, used or not.
constexpr std::size_t smallest_flooding_size = 256 * mebibyte;

/// Of all the pages that flood the filter.
constinit std::size_t flooding_size = 0;

}  // namespace

constinit page_slots owned_pages;
constinit page_slots declared_pages;

bool page_slots::has_any_of(address_range range) const noexcept {
  const page_map::run first = pages_.first_run(range);
  return range.size != 0 && (first.value != 0 || first.range.size != range.size);
}

void page_slots::assign(address_range range, slot place) noexcept {
  if (!process.filter.prepare() || !pages_.prepare(range)) return report_lost_record();
  // The filter first, so that no page that stays recorded is ever above suspicion.
  const bool is_flooding = range.size >= smallest_flooding_size;
  if (is_flooding) {
    flooding_size += range.size;
    process.filter.flood();
  } else {
    process.filter.add(range.begin, range.size);
  }
  pages_.for_each_run(range, [](address_range part, unsigned value) { uncount(part, value); });
  pages_.assign(range, place + 1 + (is_flooding ? floods : 0));
  process.filter.change_versions(range.begin, range.size);
}

void page_slots::erase(address_range range) noexcept {
  pages_.for_each_run(range, [this](address_range part, unsigned value) {
    if (value == 0) return;
    if (!pages_.assign(part, 0)) return report_lost_record();
    uncount(part, value);
  });
}

void page_slots::uncount(address_range range, unsigned value) noexcept {
  if (value == 0) return;
  if ((value & floods) == 0) return process.filter.remove(range.begin, range.size);
  flooding_size -= range.size;
  if (flooding_size == 0) process.filter.end_flood();
  process.filter.change_versions(range.begin, range.size);
}

void report_lost_record() noexcept {
  message cause;
  cause.append("there is no memory left for the table of mappings.");
  static first_time first;
  degrade(first, cause, "What the objects in a mapping allocate may be misplaced.");
}

}  // namespace numatype::detail
