// The blocks that a thread has freed since it last allocated, which are kept whole for a while. A
// list is torn down from its head, so by the time that shows as a fall nothing else would lead to
// it.
#pragma once

#include <array>
#include <cstddef>

#include "features/profile/block_table.hpp"

namespace numatype::detail::profiling {

class late_frees {
 public:
  bool is_empty() const noexcept { return count_ == 0; }
  bool is_full() const noexcept { return count_ == blocks_.size() || bytes_ >= 4 * mebibyte; }

  void add(const block& freed) noexcept {
    blocks_[count_++] = freed;
    bytes_ += freed.range.size;
  }

  template <class Free>
  void drain(Free free) {
    for (std::size_t i = 0; i < count_; ++i) free(blocks_[i]);
    count_ = 0;
    bytes_ = 0;
  }

 private:
  std::size_t count_ = 0;
  std::size_t bytes_ = 0;
  std::array<block, 512> blocks_{};
};

}  // namespace numatype::detail::profiling
