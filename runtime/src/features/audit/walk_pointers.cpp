// What a pointer leads to: its dynamic type, and as much of its block as can be told.
#include <algorithm>

#include "base/shared_state.hpp"
#include "walker.hpp"

namespace numatype::detail::auditing {
namespace {

using contents = block_ledger::contents;

/// Beyond this many, a raw pointer is followed at once.
constexpr std::size_t most_waiting = std::size_t{1} << 16;

/// Also the furthest that `make_shared` puts an object from its control block.
constexpr std::size_t largest_control_block = 64;

}  // namespace

/// Raw pointers wait their turn, so that a cursor is not blamed for its container's block.
void walker::follow_raw(const position& at) {
  if (at.object == nullptr || at.meaning != pointers::owning) return;
  if (at.type->kind == shape::untyped) {
    not_followed(at, "void*");
    // It may be a number in disguise.
    if (!sizes_.at(at.object).may_start_here) return;
  }
  // A pointer to a literal, a global or a local cannot be one that owns.
  if (memory_.is_outside_heaps(at.object)) return;
  raw_pointees_.size() < most_waiting ? raw_pointees_.push_back(at) : follow(at, {});
}

void walker::follow_smart(const position& at, pointer_facts known) {
  if (at.object == nullptr || at.meaning == pointers::borrowed) return;
  if (at.type->kind == shape::untyped) not_followed(at, "type-erased");
  follow(at, known);
}

void walker::follow(position at, pointer_facts known) {
  if (address_of(at.object) % at.type->alignment != 0)
    return not_followed(at, "misaligned pointer");
  if (!memory_.is_readable(at.object, at.type->size)) return not_followed(at, "unreadable memory");
  const int owner = std::exchange(at.node, owner_of_block(at));
  at.meaning = pointers::owning;

  const whole_object whole = known.is_array ? whole_object{at.object, at.type, nullptr}
                                            : dynamic_types_.whole(at.object, *at.type);
  if (whole.gap != nullptr) not_followed(at, whole.gap);
  if (whole.type != nullptr) at = at.moved_to(whole.address, *whole.type);

  allocation block = block_after_control(at, owner, known.control_block);
  const bool is_new =
      block.size == 0 && is_countable(at, at.object) && !ledger_.has_counted(at.object, at.node);
  if ((is_new || known.is_array) && follow_counted_array(at, known.is_array)) return;
  if (is_new) block = sizes_.at(at.object);

  const bool is_typed =
      whole.gap == nullptr && at.type->kind != shape::untyped && at.type->kind != shape::incomplete;
  if (!is_new && is_typed && !known.is_array && block.exceeds(at.type->size, at.type->alignment))
    not_followed(at, "the rest of a larger block");
  if (block.size != 0 && is_typed)
    count_pointee(at, block, known);
  else
    count(at, bytes_at(at.object, block.may_start_here ? block.size : at.type->size),
          is_new && is_typed ? contents::walked : contents::unknown);

  if (known.is_array && at.type->may_own) return not_followed(at, "array of unknown length");
  if (whole.type != nullptr && at.type->kind != shape::untyped) visit_once(at);
}

/// Counts a shared_ptr's control block. If the object is in it, returns the part from there on.
allocation walker::block_after_control(const position& at, int owner, const void* control_block) {
  if (control_block == nullptr) return {};
  allocation block = sizes_.at(control_block);
  if (!block.may_start_here) return {};
  const std::size_t gap = distance(control_block, at.object);
  if (gap < block.size && gap <= std::max(largest_control_block, at.type->alignment)) {
    count(at, bytes_at(control_block, gap + 1), contents::walked);
    block.slack += gap / 4;
    block.size -= gap;
    return block;
  }
  position separate = at.moved_to(control_block, *at.type);
  separate.node = owner;
  separate.node = owner_of_block(separate);
  count(separate, bytes_at(control_block, std::min(block.size, largest_control_block)),
        gap < block.size && block.size > largest_control_block ? contents::unexplored
                                                               : contents::unknown);
  return {};
}

/// `new T[n]` stores n before the first element, if T has a destructor. The number is believed
/// only if it explains the size of the block.
bool walker::follow_counted_array(const position& at, bool may_be_empty) {
  if (!at.type->has(has_array_cookie)) return false;
  const auto length = memory_.load<std::size_t>(offset_by(at.object, -sizeof(std::size_t)));
  const std::size_t cookie = std::max(sizeof(std::size_t), at.type->alignment);
  std::size_t size = 0;
  if (!length || (*length < 2 && !may_be_empty) ||
      __builtin_mul_overflow(*length, at.type->size, &size))
    return false;
  const void* start = offset_by(at.object, -cookie);
  const allocation block = sizes_.at(start);
  if (!block.may_start_here || block.size < cookie || size > block.size - cookie ||
      block.exceeds(cookie + size, at.type->alignment))
    return false;
  walk_storage(at.moved_to(nullptr, *at.type), at,
               {bytes_at(start, cookie + size), at.object, *length}, at.node);
  return true;
}

/// A block that is too large for one object holds an array, or an object that this is a part of.
/// A shared_ptr owns all of that object, whatever the type of the part.
void walker::count_pointee(const position& at, allocation block, pointer_facts known) {
  const shape& type = *at.type;
  const bool is_array = known.is_array;
  const bool may_own = type.may_own || known.control_block != nullptr;
  if (!is_array && !block.exceeds(type.size, type.alignment))
    return count(at, bytes_at(at.object, type.size), contents::walked);
  const std::size_t size = block.may_start_here ? std::max(block.size, type.size) : type.size;
  count(at, bytes_at(at.object, size),
        may_own && !is_array ? contents::unexplored : contents::unknown);
}

}  // namespace numatype::detail::auditing
