// The class of a polymorphic object, read from its vtable as the Itanium ABI lays that out.
//
// `typeid` would crash on an object that is not alive, and fail to link for a class that was
// compiled without RTTI.
#pragma once

#include <string>
#include <unordered_map>
#include <utility>

#include "address_space.hpp"
#include "pair_hash.hpp"
#include "shapes.hpp"

namespace numatype::detail::auditing {

struct whole_object {
  const void* address;
  const shape* type;  // null if the object is not alive
  const char* gap;    // why `type` may miss members, or null
};

class dynamic_types {
 public:
  dynamic_types(const address_space& memory, shapes& types) : memory_(memory), types_(types) {}

  /// The most derived object that the one at `address` is a part of, as far as that is known.
  whole_object whole(const void* address, const shape& type);

  /// Null if the object has none that could be real.
  [[nodiscard]] const void* vtable_of(const void* object) const;

 private:
  struct known_vtable {
    std::size_t offset_to_top = 0;
    const shape* type = nullptr;
    std::string gap = {};
  };

  known_vtable learn(const void* vtable, const shape& type);
  [[nodiscard]] const void* static_entry(const void* table, int index) const;
  [[nodiscard]] std::string text_at(const void* address) const;

  const address_space& memory_;
  shapes& types_;
  std::unordered_map<std::pair<const void*, const shape*>, known_vtable, pair_hash> known_;
};

}  // namespace numatype::detail::auditing
