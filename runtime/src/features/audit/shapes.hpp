// What the walk knows of a type, be that from a member table or from templates.
#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <string>
#include <tuple>
#include <unordered_map>
#include <vector>

#include <numatype/nodes.hpp>

#include "loaded_tables.hpp"

namespace numatype::detail::auditing {

struct shape;

struct row {
  row_kind kind;
  std::string label;  // as it reads in a path: ".name"
  std::size_t offset;
  std::array<std::size_t, 3> numbers;
  const shape* type;
};

struct shape {
  enum form { plain, untyped, incomplete, pointer, array, tabled, reflected };

  form kind;
  bool may_own = true;
  std::size_t size = 1;
  std::size_t alignment = 1;
  unsigned flags = 0;
  int node = ordinary;          // the k of a numa<T,k>
  int block_node = ordinary;    // where `new` puts one
  int storage_node = ordinary;  // the k of its NumaAllocator

  const shape* inner = nullptr;  // of a pointer or an array
  std::size_t count = 0;         // of an array; 0 if it is unknown
  const loaded_tables::table* table = nullptr;
  const type_facts* facts = nullptr;

  // Decoded on first use, since they lead to further shapes without end.
  mutable std::string_view encoded_rows = {};
  mutable std::vector<row> rows = {};

  [[nodiscard]] bool has(table_flag flag) const { return (flags & flag) != 0; }
};

/// Makes one shape for each type, which lives as long as this does.
class shapes {
 public:
  static const shape untyped;

  const shape& of(const type_facts& facts);

  /// Null if there is no such table. `near` is an address in the module that is asking.
  const shape* of(type_id id, const void* near);

  const std::vector<row>& rows_of(const shape& type);

  [[nodiscard]] const loaded_tables& tables() const { return tables_; }

 private:
  const shape* of(const loaded_tables::table* table);
  const shape& read_type(table_reader& bytes, loaded_tables::module home);
  const shape& intern(const shape& made);

  loaded_tables tables_;
  std::unordered_map<const type_facts*, const shape*> by_facts_;
  std::unordered_map<const void*, shape> by_source_;
  std::map<std::tuple<shape::form, const shape*, std::size_t, std::size_t>, shape> built_in_;
};

}  // namespace numatype::detail::auditing
