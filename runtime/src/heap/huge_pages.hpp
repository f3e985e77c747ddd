// NUMATYPE_HUGE_PAGES=auto: memory gets huge pages only where it is about to be filled. Given to a
// whole window, they would cost one for each thread that puts one small block there.
#pragma once

#include <cstddef>

#include "base/address_range.hpp"
#include "machine/mappings.hpp"

namespace numatype::detail {

/// How one thread has used the memory that was mapped for it in one window.
class filling_history {
 public:
  page_kind pages_for_next(address_range mapping) noexcept;

 private:
  address_range latest_;
  address_range filled_run_;
  std::size_t filled_ = 0;
};

page_kind pages_for_block(std::size_t size) noexcept;

}  // namespace numatype::detail
