#include "dynamic_type.hpp"

#include <cxxabi.h>

#include <cstdlib>
#include <memory>
#include <string_view>

#include <numatype/detail/audit_traits.hpp>

namespace numatype::detail::auditing {
namespace {

std::string demangled(const std::string& name) {
  // GCC puts a star before the name of a class that is local to its unit.
  const std::unique_ptr<char, decltype(&std::free)> text(
      abi::__cxa_demangle(name.c_str() + (name.starts_with('*') ? 1 : 0), nullptr, nullptr,
                          nullptr),
      &std::free);
  return text ? text.get() : "";
}

/// The compiler and the demangler agree on a class's own name, not on its scopes and arguments.
std::string bare_name(std::string_view name) {
  std::string outside_brackets;
  int depth = 0;
  for (const char c : name) {
    depth += static_cast<int>(c == '<');
    if (depth == 0) outside_brackets += c;
    depth -= static_cast<int>(c == '>');
  }
  return std::string(template_name(outside_brackets));
}

/// "numa<Tree, 2>" gives "Tree".
std::string_view without_numa(std::string_view name) {
  if (template_name(name) != "numa") return name;
  const std::size_t first = name.find('<') + 1;
  return name.substr(first, name.rfind(',') - first);
}

}  // namespace

const void* dynamic_types::static_entry(const void* table, int index) const {
  const auto entry = memory_.load<const void*>(offset_by(table, index * sizeof(void*)));
  return entry && memory_.is_static(*entry) ? *entry : nullptr;
}

const void* dynamic_types::vtable_of(const void* object) const { return static_entry(object, 0); }

std::string dynamic_types::text_at(const void* address) const {
  constexpr std::size_t longest_name = std::size_t{1} << 16;
  std::string text;
  while (text.size() < longest_name) {
    const char next = memory_.load<char>(offset_by(address, text.size())).value_or('\0');
    if (next == '\0') break;
    text += next;
  }
  return text;
}

/// Before a vtable's address point are its type_info, and before that the way to the whole object.
dynamic_types::known_vtable dynamic_types::learn(const void* vtable, const shape& type) {
  const void* name = static_entry(static_entry(vtable, -1), 1);
  const std::string mangled = text_at(name);
  const std::string class_name(without_numa(demangled(mangled)));
  if (type.facts != nullptr && !class_name.empty() &&
      bare_name(class_name) == bare_name({type.facts->name, type.facts->name_length}))
    return {0, &type};

  // A vtable with no entries ends at its address point.
  std::optional<type_id> id = types_.tables().keyed_by(offset_by(vtable, -sizeof(void*)));
  if (!id && name != nullptr) id = types_.tables().keyed_by(name).value_or(id_of_name(mangled));
  const shape* derived = id ? types_.of(*id, vtable) : nullptr;
  const auto to_top = memory_.load<std::size_t>(offset_by(vtable, -2 * sizeof(void*)));
  if (derived == nullptr || !to_top || -*to_top >= derived->size) {
    return {0, &type,
            name == nullptr ? "any derived class, for lack of RTTI"
                            : "derived class " + (class_name.empty() ? mangled : class_name)};
  }
  // A plain U* is held to its owner's node, whatever it was made from.
  if (derived->node != type.node && derived->node != ordinary) {
    const std::vector<row>& held = types_.rows_of(*derived);
    if (held.empty()) return {0, &type};
    derived = held.front().type;
  }
  return {*to_top, derived};
}

whole_object dynamic_types::whole(const void* address, const shape& type) {
  if (!type.has(has_vtable)) return {address, &type, nullptr};
  const void* vtable = vtable_of(address);
  if (vtable == nullptr) return {address, nullptr, "not a live object"};

  const auto [entry, is_new] = known_.try_emplace({vtable, &type});
  if (is_new) entry->second = learn(vtable, type);
  const known_vtable& known = entry->second;
  const void* start = offset_by(address, known.offset_to_top);
  if (!memory_.is_readable(start, known.type->size)) return {address, nullptr, "unreadable memory"};
  return {start, known.type, known.gap.empty() ? nullptr : known.gap.c_str()};
}

}  // namespace numatype::detail::auditing
