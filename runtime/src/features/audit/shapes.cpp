#include "shapes.hpp"

#include <algorithm>
#include <utility>

namespace numatype::detail::auditing {
namespace {

const shape incomplete{shape::incomplete};

shape reflected_shape(const type_facts& facts) {
  const reflection& type = *facts.reflected;
  return {.kind = shape::reflected,
          .may_own = type.walk != nullptr,
          .size = std::max<std::size_t>(type.size, 1),
          .alignment = type.alignment,
          .flags = (type.is_polymorphic ? has_vtable : 0U) |
                   (type.has_array_cookie ? has_array_cookie : 0U),
          .node = type.node,
          .block_node = type.block_node,
          .facts = &facts};
}

shape sized(shape::form kind, table_reader& bytes) {
  shape type{kind};
  type.size = std::max<std::size_t>(bytes.number(), 1);
  type.alignment = std::max<std::size_t>(bytes.number(), 1);
  return type;
}

shape tabled_shape(const loaded_tables::table& table) {
  table_reader bytes(table.bytes);
  shape type = sized(shape::tabled, bytes);
  type.flags = bytes.number();
  if (type.has(names_nodes))
    for (int* node : {&type.node, &type.block_node, &type.storage_node})
      *node = static_cast<int>(bytes.number()) + ordinary;
  type.may_own = !bytes.is_at_end() || type.has(has_accessors);
  type.table = &table;
  type.encoded_rows = bytes.rest();
  return type;
}

}  // namespace

const shape shapes::untyped{shape::untyped};

const shape& shapes::of(const type_facts& facts) {
  const shape*& known = by_facts_[&facts];
  if (known != nullptr) return *known;
  known = facts.table != nullptr
              ? of(*facts.table, &facts)
              : &by_source_.emplace(&facts, reflected_shape(facts)).first->second;
  if (known == nullptr) known = &incomplete;
  return *known;
}

const shape* shapes::of(type_id id, const void* near) {
  return of(tables_.find(id, tables_.module_holding(near)));
}

const shape* shapes::of(const loaded_tables::table* table) {
  if (table == nullptr) return nullptr;
  return &by_source_.try_emplace(table, tabled_shape(*table)).first->second;
}

const shape& shapes::intern(const shape& made) {
  const std::tuple key(made.kind, made.inner, made.kind == shape::array ? made.count : made.size,
                       made.alignment);
  return built_in_.try_emplace(key, made).first->second;
}

const shape& shapes::read_type(table_reader& bytes, loaded_tables::module home) {
  switch (static_cast<type_tag>(bytes.number())) {
    case type_tag::none:
      break;
    case type_tag::plain: {
      shape type = sized(shape::plain, bytes);
      type.may_own = false;
      return intern(type);
    }
    case type_tag::table: {
      const shape* type = of(tables_.find(bytes.id(), home));
      return type != nullptr ? *type : incomplete;
    }
    case type_tag::pointer:
      return intern({.kind = shape::pointer,
                     .size = sizeof(void*),
                     .alignment = alignof(void*),
                     .inner = &read_type(bytes, home)});
    case type_tag::array: {
      const std::size_t count = bytes.number();
      const shape& element = read_type(bytes, home);
      return intern({.kind = shape::array,
                     .may_own = element.may_own,
                     .size = std::max<std::size_t>(count, 1) * element.size,
                     .alignment = element.alignment,
                     .inner = &element,
                     .count = count});
    }
  }
  return untyped;
}

const std::vector<row>& shapes::rows_of(const shape& type) {
  for (table_reader bytes(std::exchange(type.encoded_rows, {})); !bytes.is_at_end();) {
    row& added = type.rows.emplace_back();
    added.kind = static_cast<row_kind>(bytes.number());
    added.label = bytes.label();
    if (!added.label.empty() && added.label.front() != '[') added.label.insert(0, ".");
    added.offset = bytes.number();
    for (int i = 0; i < numbers_in(added.kind); ++i) added.numbers[i] = bytes.number();
    added.type = &read_type(bytes, type.table->home);
  }
  return type.rows;
}

}  // namespace numatype::detail::auditing
