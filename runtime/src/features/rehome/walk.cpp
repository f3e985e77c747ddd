// Elements are relocated by copying their bytes, so no code of theirs runs. Each step stands alone:
// whichever allocations fail, every object is whole afterwards.
#include "features/rehome/walk.hpp"

#include <cstring>
#include <span>

#include "features/rehome/blocks.hpp"
#include "features/rehome/buffer.hpp"

namespace numatype::detail {
namespace {

/// A class may hold vectors of itself to any depth, and a move must not overflow the stack.
constexpr int deepest_vector = 64;

/// Calls `visit(offset, part)` for each string and vector in `size` bytes of `holder`'s elements,
/// which start at `base + begin`. It follows no pointer.
template <class Visit>
void for_each_buffer(const std::byte* base, std::size_t begin, std::size_t size,
                     const rehome_part& holder, const Visit& visit) {
  const std::span parts(&holder + holder.first_inner, holder.inner_count);
  if (parts.empty()) return;
  for (std::size_t element = begin; element != begin + size; element += holder.element_size) {
    for (const rehome_part& part : parts) {
      const std::size_t offset = element + part.offset;
      if (part.kind == part_kind::array) {
        for_each_buffer(base, offset, part.length * part.element_size, part, visit);
      } else if (part.kind != part_kind::optional) {
        visit(offset, part);
      } else if (base[offset + part.element_size] != std::byte{0}) {
        for_each_buffer(base, offset, part.element_size, part, visit);
      }
    }
  }
}

/// Not inlined, to keep the frames of the recursion small.
[[gnu::noinline]] void reallocate_in(slot window, std::byte* object, const rehome_part& part) {
  buffer owner(object, part);
  std::byte* const old = owner.data();
  const block_shape shape{owner.allocated_bytes(), static_cast<std::size_t>(part.alignment)};
  if (shape.size == 0 || window_of(old) == window) return;
  auto* const block = static_cast<std::byte*>(new_block(window, shape));
  if (block == nullptr) return;

  std::memcpy(block, old, owner.used_bytes());
  for_each_buffer(block, 0, owner.used_bytes(), part,
                  [=](std::size_t offset, const rehome_part& inner) {
                    buffer(block + offset, inner).mend_after_copy(old + offset);
                  });
  owner.point_at(block);
  delete_block(old, shape);
}

void walk(slot window, std::byte* object, const rehome_part& part, int depth) {
  if (part.kind != part_kind::pinned_vector) reallocate_in(window, object, part);
  if (part.inner_count == 0 || depth == deepest_vector) return;
  const buffer owner(object, part);
  std::byte* const elements = owner.data();
  for_each_buffer(elements, 0, owner.used_bytes(), part,
                  [=](std::size_t offset, const rehome_part& inner) {
                    walk(window, elements + offset, inner, depth + 1);
                  });
}

}  // namespace

void rehome_to(slot window, void* object, const rehome_part& whole) noexcept {
  walk(window, static_cast<std::byte*>(object), whole, 0);
}

}  // namespace numatype::detail
