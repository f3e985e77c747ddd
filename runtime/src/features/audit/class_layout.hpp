// Which members of a reflected class are worth a visit, worked out once from its first object.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <numatype/detail/audit_walk.hpp>

namespace numatype::detail::auditing {

struct layout_member {
  std::string label;  // ".inner.name"
  std::size_t offset;
  const type_facts* type;
  int node;                  // the k of a numa<T,k> base that it is in, otherwise `ordinary`
  const char* not_followed;  // the reason, or null
  bool holds_borrowed;       // as in vector<Node* NUMATYPE_BORROWED>
};

struct class_layout {
  std::vector<layout_member> members;
  bool has_library_base = false;
};

class_layout find_layout(const void* object, const type_facts& type, const class_facts& facts);

}  // namespace numatype::detail::auditing
