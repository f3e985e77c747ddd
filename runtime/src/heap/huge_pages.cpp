#include "heap/huge_pages.hpp"

#include "base/settings.hpp"
#include "machine/page_locations.hpp"

namespace numatype::detail {
namespace {

/// A thread leaves a huge page half used on each node, which must stay a small share of its heap.
std::size_t worth_huge_pages() { return 16 * huge_page_size(); }

page_kind by_setting(bool is_worth_it) {
  const huge_page_use setting = process_settings().huge_pages;
  const bool is_huge =
      setting == huge_page_use::automatic ? is_worth_it : setting == huge_page_use::always;
  return is_huge ? page_kind::huge : page_kind::small;
}

}  // namespace

page_kind filling_history::pages_for_next(address_range mapping) noexcept {
  if (filled_ < worth_huge_pages() && latest_.size != 0 &&
      resident_size(latest_) >= latest_.size / 2) {
    filled_ += latest_.size;
    if (filled_run_.end() != latest_.begin) filled_run_ = {latest_.begin, 0};
    filled_run_.size += latest_.size;
    // The kernel may join those pages in its own time.
    if (filled_ >= worth_huge_pages()) prefer_pages(filled_run_, by_setting(true));
  }
  latest_ = mapping;
  return by_setting(filled_ >= worth_huge_pages());
}

page_kind pages_for_block(std::size_t size) noexcept {
  return by_setting(size >= 4 * huge_page_size());
}

}  // namespace numatype::detail
