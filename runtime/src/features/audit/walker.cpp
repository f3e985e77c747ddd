#include "walker.hpp"

#include <numatype/nodes.hpp>

namespace numatype::detail::auditing {
namespace {

constexpr int deepest_recursion = 32;

bool selects(const row& alternative, const void* object, const address_space& memory) {
  const auto [offset, size, value] = alternative.numbers;
  const void* tag = offset_by(object, offset);
  if (size == 1) return memory.load<std::uint8_t>(tag) == value;
  return size == 2 ? memory.load<std::uint16_t>(tag) == value
                   : memory.load<std::uint32_t>(tag) == value;
}

}  // namespace

const findings& walker::walk(const void* object, const shape& type, int node) {
  position root{object, &type, member_paths::root, {}, node, pointers::owning, false};
  found_.has_placed_part = node != ordinary;
  const whole_object whole = memory_.is_readable(object, type.size)
                                 ? dynamic_types_.whole(object, type)
                                 : whole_object{object, nullptr, "unreadable memory"};
  if (whole.gap != nullptr) not_followed(root, whole.gap);
  if (whole.type == nullptr) return found_;

  root = root.moved_to(whole.address, *whole.type);
  const address_range bytes = bytes_at(root.object, root.type->size);
  // Outside its window it is a local, a global or a member, which the language has placed.
  if (node_of(object) == node) count(root, bytes, block_ledger::contents::walked);
  root.home = bytes;
  visit_once(root);

  while (!postponed_.empty() || !raw_pointees_.empty()) {
    if (postponed_.empty()) {
      const position next = raw_pointees_.front();
      raw_pointees_.pop_front();
      follow(next, {});
    } else {
      const position next = postponed_.back();
      postponed_.pop_back();
      visit(next);
    }
  }
  ledger_.close();
  return found_;
}

void walker::adopt_node(position& at, int named) {
  if (named == ordinary) return;
  at.node = named;
  at.home = bytes_at(at.object, at.type->size);
  found_.has_placed_part = true;
}

void walker::visit(position at) {
  adopt_node(at, at.type->node);
  if (!at.type->may_own) return;
  if (depth_ == deepest_recursion) return postponed_.push_back(at);
  ++depth_;
  walk_object(at);
  --depth_;
}

/// An object shares its address with its first member, and may have owners on several nodes.
bool walker::is_first_visit(const position& at) {
  constexpr int node_bits = 6;
  const auto tag = (reinterpret_cast<std::uintptr_t>(at.type) << node_bits) + at.node - ordinary;
  return visited_.insert(at.object, tag);
}

void walker::visit_once(const position& at) {
  if (!at.type->may_own || at.type->kind == shape::incomplete || is_first_visit(at)) visit(at);
}

void walker::walk_object(const position& at) {
  const shape& type = *at.type;
  switch (type.kind) {
    case shape::plain:
      return;
    case shape::untyped:
      return not_followed(at, "type-erased");
    case shape::incomplete:
      return not_followed(at, "incomplete type");
    case shape::pointer:
      return follow_raw(at.moved_to(load<const void*>(at).value_or(nullptr), *type.inner));
    case shape::array:
      if (type.count == 0) return not_followed(at, "array of unknown length");
      return walk_array(at.moved_to(at.object, *type.inner), type.count);
    case shape::tabled:
      return walk_class(at);
    case shape::reflected:
      return run_template(at, type.facts->reflected->walk);
  }
}

void walker::walk_array(position first, std::size_t count) {
  first.path = found_.paths.extend(first.path, "[*]");
  for (std::size_t i = 0; first.type->may_own && i < count; ++i)
    visit(first.moved_to(offset_by(first.object, i * first.type->size), *first.type));
}

void walker::walk_class(position at) {
  const shape& type = *at.type;
  // The class that derives from this one has inherited its accessors, or has hidden them.
  const bool is_own_base = at.is_base && !type.has(is_wrapper);
  const bool wants_accessors = type.has(has_accessors) && !is_own_base;
  const accessors* offered = wants_accessors ? type.table->offered : nullptr;
  walk_function* by_accessors = offered != nullptr ? offered->walk : nullptr;
  if (by_accessors != nullptr && offered->replace_members) return run_template(at, by_accessors);

  const bool lacks_accessors = wants_accessors && offered == nullptr;
  if (lacks_accessors && type.has(hides_elements))
    not_followed(at, "container that no auditing unit sees");

  position inside = at;
  if (!type.has(is_wrapper) && !is_own_base) {
    inside.path = found_.paths.enter(at.path, type);
    if (inside.meaning == pointers::borrowed) inside.meaning = pointers::owning;
    if (type.has(is_container) && (by_accessors != nullptr || lacks_accessors))
      inside.meaning = pointers::container_internals;
  }
  for (const row& part : types_.rows_of(type)) walk_row(inside, part);
  if (by_accessors != nullptr) run_template(at, by_accessors);
}

void walker::walk_row(const position& owner, const row& part) {
  position at = owner.moved_to(offset_by(owner.object, part.offset), *part.type);
  at.path = found_.paths.extend(owner.path, part.label.c_str());
  const auto pointee = [&] {
    return at.moved_to(load<const void*>(at).value_or(nullptr), *at.type);
  };
  switch (part.kind) {
    case row_kind::member_of_borrowed:
      at.meaning = pointers::borrowed;
      return visit(at);
    case row_kind::member:
    case row_kind::base:
      at.is_base = part.kind == row_kind::base;
      return visit(at);
    case row_kind::virtual_base:
      return walk_virtual_base(owner, part);
    case row_kind::alternative:
      if (selects(part, owner.object, memory_)) visit(at);
      return;
    case row_kind::union_member:
      if (at.meaning != pointers::container_internals) not_followed(at, "union");
      return;
    case row_kind::library_internals:
      return not_followed(at, "library type");
    case row_kind::atomic_class:
      return not_followed(at, "atomic class");
    case row_kind::erased:
      if (pointee().object != nullptr) not_followed(at, "type-erased");
      return;
    case row_kind::unique_object:
    case row_kind::unique_array:
      return follow_smart(pointee(), {part.kind == row_kind::unique_array});
    case row_kind::shared_object:
    case row_kind::shared_array:
      return follow_smart(pointee(), {part.kind == row_kind::shared_array,
                                      load<const void*>(owner, part.numbers[0]).value_or(nullptr)});
    case row_kind::vector:
      return walk_vector(owner, at);
    case row_kind::gnu_string:
    case row_kind::llvm_string:
      return walk_string(owner, at, part.kind);
    case row_kind::gnu_bits:
    case row_kind::llvm_bits:
      return walk_bits(owner, at, part.kind);
    case row_kind::gnu_deque:
      return walk_gnu_deque(owner, at);
    case row_kind::llvm_deque:
      return walk_llvm_deque(owner, at, part);
    case row_kind::buckets:
      return walk_buckets(owner, at, part);
    case row_kind::nodes:
      return walk_nodes(owner, at, part);
  }
}

void walker::walk_virtual_base(const position& owner, const row& base) {
  const void* vtable = dynamic_types_.vtable_of(owner.object);
  const auto offset = memory_.load<std::size_t>(offset_by(vtable, -base.offset));
  if (vtable == nullptr || !offset) return not_followed(owner, "not a live object");
  position at = owner.moved_to(offset_by(owner.object, *offset), *base.type);
  at.is_base = true;
  visit_once(at);
}

void walker::not_followed(const position& at, const char* reason) {
  found_.not_followed.emplace(at.path, reason);
}

/// The storage of a numa<T,k> is on k when it has a block to itself, and otherwise, as in a map,
/// with its container. What an ordinary owner keeps in a window answers for itself.
int walker::owner_of_block(const position& block) {
  const int window = node_of(block.object).value_or(ordinary);
  const bool is_own_node = window != ordinary && window == block.type->block_node;
  return is_own_node || block.node == ordinary ? window : block.node;
}

bool walker::is_countable(const position& at, const void* block) const {
  return !holds(at.home, block) && !memory_.is_outside_heaps(block);
}

void walker::count(const position& at, address_range block, block_ledger::contents known) {
  if (is_countable(at, block.pointer())) ledger_.add(block, at.node, at.path, known);
}

}  // namespace numatype::detail::auditing
