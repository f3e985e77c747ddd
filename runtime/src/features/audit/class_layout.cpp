#include "class_layout.hpp"

#include <algorithm>
#include <charconv>
#include <numatype/nodes.hpp>
#include <optional>
#include <string_view>
#include <utility>

#include <numatype/detail/audit_traits.hpp>

#include "address_space.hpp"

namespace numatype::detail::auditing {
namespace {

enum class borrowing { none, arguments, whole };

/// Clang prints NUMATYPE_BORROWED with the type, though without the annotation's text.
borrowing borrowing_of(std::string_view declared_type) {
  const std::size_t mark = declared_type.rfind("annotate_type");
  if (mark == std::string_view::npos) return borrowing::none;
  const std::string_view before = declared_type.substr(0, mark);
  const bool is_argument = std::ranges::count(before, '<') > std::ranges::count(before, '>');
  return is_argument ? borrowing::arguments : borrowing::whole;
}

/// The k of "numa<T, k>".
std::optional<int> node_in(std::string_view base) {
  if (!base.starts_with("numa<")) return std::nullopt;
  base.remove_prefix(base.rfind(", ") + 2);
  int node = ordinary;
  std::from_chars(base.data(), base.data() + base.size(), node);
  return node;
}

/// A base class, or a member that is an aggregate.
struct group {
  int id;
  std::string label;
  borrowing borrowed;
  bool is_internal;  // part of the C or C++ library's implementation
  int node;
};

struct field {
  std::vector<group> groups;  // from the class itself inwards; the last one is the field
  std::size_t offset;
  const type_facts* type;
  std::string union_label;  // empty unless it is in a union

  [[nodiscard]] const group& self() const { return groups.back(); }
};

class field_collector final : public member_sink {
 public:
  explicit field_collector(address_range object) : object_(object) {}

  void open_base(const char* type) override {
    group& opened = open();
    opened.node = node_in(type).value_or(opened.node);
  }

  void open_member(const char* declared_type, const char* name) override {
    group& opened = open();
    opened.borrowed = std::max(opened.borrowed, borrowing_of(declared_type));
    // An array is followed even so: it is all that shows of a std::array.
    opened.is_internal = is_library_name(name);
    if (!opened.is_internal) opened.label += std::string(".") + name;
  }

  void close() override { open_.pop_back(); }

  void member(const char* declared_type, const char* name, const void* address,
              const type_facts& type) override {
    // A reference arrives as the object that it refers to, and owns nothing.
    if (std::string_view(declared_type).ends_with('&') || !holds(object_, address)) return;
    if (type.reflected->is_empty) return;
    open_member(declared_type, name);
    field found{open_, reinterpret_cast<std::uintptr_t>(address) - object_.begin, &type, {}};
    close();
    if (!is_repeat(found)) fields.push_back(std::move(found));
  }

  std::vector<field> fields;

 private:
  group& open() {
    open_.push_back(open_.back());
    open_.back().id = ++last_id_;
    return open_.back();
  }

  /// A virtual base arrives once for each class that names it.
  [[nodiscard]] bool is_repeat(const field& found) const {
    return std::ranges::any_of(fields, [&](const field& earlier) {
      return earlier.offset == found.offset && earlier.type == found.type &&
             earlier.self().label == found.self().label;
    });
  }

  address_range object_;
  std::vector<group> open_{{0, "", borrowing::none, false, ordinary}};
  int last_id_ = 0;
};

/// Marks the union in which two fields overlap: from the alternative that holds the first to the
/// one that holds the second.
void mark_union(std::vector<field>& fields, const field& first, const field& second) {
  std::size_t depth = 1;
  while (first.groups[depth].id == second.groups[depth].id) ++depth;
  const group& enclosing = first.groups[depth - 1];
  for (field& other : fields) {
    if (other.groups.size() <= depth) continue;
    const group& alternative = other.groups[depth];
    if (first.groups[depth].id <= alternative.id && alternative.id <= second.groups[depth].id &&
        other.groups[depth - 1].id == enclosing.id)
      other.union_label = alternative.label.empty() ? "." : alternative.label;
  }
}

/// Nothing says that a field is in a union, but only there do two start at the same offset.
void mark_unions(std::vector<field>& fields) {
  for (std::size_t i = 0; i < fields.size(); ++i)
    for (std::size_t j = i + 1; j < fields.size(); ++j)
      if (fields[i].offset == fields[j].offset) mark_union(fields, fields[i], fields[j]);
}

bool is_pointer(const type_facts& type) { return type.name[type.name_length - 1] == '*'; }

void add_field(class_layout& layout, const field& found, const class_facts& facts) {
  const group& self = found.self();
  const bool is_internal = self.is_internal && !found.type->reflected->is_array;
  layout.has_library_base |= is_internal && self.label.empty();
  if (found.type->reflected->walk == nullptr || self.borrowed == borrowing::whole) return;

  layout_member member{self.label, found.offset, found.type,
                       self.node,  nullptr,      self.borrowed == borrowing::arguments};
  if (is_internal) {
    // The links inside a mutex own nothing, and iterators cover a container's.
    if (is_pointer(*found.type) || facts.is_container) return;
    member.not_followed = "library type";
  } else if (!found.union_label.empty()) {
    member.label = found.union_label;
    member.not_followed = "union";
  }
  layout.members.push_back(std::move(member));
}

}  // namespace

class_layout find_layout(const void* object, const type_facts& type, const class_facts& facts) {
  field_collector collector(bytes_at(object, type.reflected->size));
  facts.list_members(collector, object);
  mark_unions(collector.fields);

  class_layout layout;
  for (const field& found : collector.fields) add_field(layout, found, facts);
  return layout;
}

}  // namespace numatype::detail::auditing
