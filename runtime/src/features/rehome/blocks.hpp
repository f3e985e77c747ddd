// Blocks that std::allocator may free, or has allocated.
#pragma once

#include <cstddef>

#include "base/shared_state.hpp"

namespace numatype::detail {

struct block_shape {
  std::size_t size;
  std::size_t alignment;  ///< 0 for the plain operator new.
};

/// Null unless the block can be had in that window. numatype calls no new_handler for it: the
/// program did not ask for this memory, and does not need it.
void* new_block(slot window, block_shape shape) noexcept;

void delete_block(void* block, block_shape shape) noexcept;

}  // namespace numatype::detail
