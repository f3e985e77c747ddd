#include "features/rehome/blocks.hpp"

#include <new>

#include "base/runtime_section.hpp"

namespace numatype::detail {
namespace {

/// The program's operator delete may expect a header, or keep a count.
void* from_replacement(slot window, block_shape shape) {
  const current_slot_override on(window);
  return shape.alignment == 0
             ? try_new(shape.size, ::operator new)
             : try_new(shape.size, std::align_val_t{shape.alignment}, ::operator new);
}

bool is_replaced(block_shape shape) {
  const operator_family& replaced = process.replaced[object_form];
  return shape.alignment == 0 ? replaced.allocate != nullptr : replaced.allocate_aligned != nullptr;
}

}  // namespace

void* new_block(slot window, block_shape shape) noexcept {
  const std::size_t alignment = shape.alignment != 0 ? shape.alignment : alignof(std::max_align_t);
  void* block = is_replaced(shape) ? from_replacement(window, shape)
                                   : allocate_aligned(window, shape.size, alignment);
  if (block == nullptr || window_of(block) == window) return block;
  // It came from a pool of the program's.
  delete_block(block, shape);
  return nullptr;
}

void delete_block(void* block, block_shape shape) noexcept {
  if (shape.alignment == 0) return ::operator delete(block, shape.size);
  ::operator delete(block, shape.size, std::align_val_t{shape.alignment});
}

}  // namespace numatype::detail
