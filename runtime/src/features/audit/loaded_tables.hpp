// An index of the member tables in the program and its libraries.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <numatype/detail/audit_tables.hpp>
#include <numatype/detail/audit_walk.hpp>

#include "base/address_range.hpp"

struct dl_phdr_info;

namespace numatype::detail::auditing {

/// Takes a table apart from the front. Past the end it gives zeros.
class table_reader {
 public:
  explicit table_reader(std::string_view bytes) : rest_(bytes) {}

  [[nodiscard]] bool is_at_end() const { return rest_.empty(); }
  [[nodiscard]] std::string_view rest() const { return rest_; }
  std::string_view bytes(std::size_t count);
  std::size_t number();
  type_id id();
  std::string_view label();

 private:
  std::string_view rest_;
};

class loaded_tables {
 public:
  /// Numbers the executable and the libraries that have tables.
  using module = int;

  struct table {
    std::string_view bytes;  // from after the id
    module home;
    const accessors* offered;
  };

  loaded_tables();

  /// -1 if it is in none of them.
  [[nodiscard]] module module_holding(const void* address) const;

  /// Libraries may each have a class of the same name. So `near`'s own table comes first, and those
  /// of others count only if they agree.
  [[nodiscard]] const table* find(type_id id, module near) const;

  /// The class that has this address in its vtable, or as its name, if it has a key.
  [[nodiscard]] std::optional<type_id> keyed_by(const void* address) const;

 private:
  void add_module(const dl_phdr_info& object);
  void add_sections(const char* note, const char* distances);

  std::vector<address_range> modules_;
  std::unordered_multimap<type_id, table> tables_;
  std::vector<const accessors*> offered_;
  std::map<std::uintptr_t, std::uint64_t> keys_;
};

}  // namespace numatype::detail::auditing
