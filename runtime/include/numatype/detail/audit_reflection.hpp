// How templates take each kind of type apart, for a unit that is built without the plugin and so
// has no member tables.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

#include <numatype/detail/audit_accessors.hpp>

namespace numatype::detail::auditing {
inline namespace untabled {

template <class T>
void walk_object(visitor& walk, const void* address);

/// Views, iterators, clocks, locks and the like.
template <class T>
constexpr bool is_bare_library_type() {
  if (is_named<T>("pair", "tuple", "array", "optional", "variant", "atomic")) return false;
  return std::is_trivially_destructible_v<T> || std::is_empty_v<T> ||
         is_named<T>("weak_ptr", "mutex", "recursive_mutex", "timed_mutex", "recursive_timed_mutex",
                     "shared_mutex", "shared_timed_mutex", "condition_variable", "unique_lock",
                     "shared_lock", "thread", "jthread");
}

/// What `numa<T,k>` places without owning anything through it.
template <class T>
constexpr bool is_placed_pointer() {
  if constexpr (std::is_class_v<T> && is_library_type<T> && is_named<T>("atomic")) return true;
  return std::is_pointer_v<T>;
}

template <class T>
constexpr bool may_own() {
  if constexpr (std::is_array_v<T>)
    return may_own<std::remove_cv_t<std::remove_extent_t<T>>>();
  else if constexpr (!std::is_class_v<T> && !std::is_union_v<T>)
    return std::is_pointer_v<T>;
  else if constexpr (!has<known_size, T>)
    return true;
  else if constexpr (numa_traits<T>::is_numa)
    return !is_placed_pointer<typename numa_traits<T>::value_type>() &&
           may_own<std::remove_cv_t<typename numa_traits<T>::value_type>>();
  else if constexpr (is_library_type<T>)
    return !is_bare_library_type<T>();
  else
    return !std::is_empty_v<T>;
}

template <class T, int K>
std::integral_constant<int, K> node_of_base(const numa<T, K>*);

template <class T>
using numa_base_node = decltype(auditing::node_of_base(static_cast<T*>(nullptr)));

template <class T>
constexpr reflection reflect() {
  reflection type{1, 1, ordinary, ordinary, false, std::is_array_v<T>, false, false, nullptr};
  if constexpr (has<known_size, T>) {
    type.size = sizeof(T);  // NOLINT(bugprone-sizeof-expression): T may well be a pointer
    if constexpr (has<numa_base_node, T>) type.block_node = numa_base_node<T>::value;
    type.alignment = alignof(T);
    type.is_empty = std::is_empty_v<T> || type.size == 0;
    type.is_polymorphic = std::is_polymorphic_v<T>;
    type.has_array_cookie = std::is_destructible_v<T> && !std::is_trivially_destructible_v<T>;
  }
  if constexpr (numa_traits<T>::is_numa) type.node = numa_traits<T>::node;
  if constexpr (may_own<T>()) type.walk = &walk_object<T>;
  return type;
}

template <class T>
struct reflected {
  static constexpr reflection value = reflect<T>();
};

// Classes

/// Takes the place of printf in `__builtin_dump_struct`, and tells its calls apart by their shape.
struct member_printer {
  member_sink& members;

  void operator()(const char*) const {}

  // Either the name of the class, or the end of a nested one.
  void operator()(const char* format, const char*) const {
    if (format[2] == '}') members.close();
  }

  void operator()(const char*, const char*, const char* type) const { members.open_base(type); }

  void operator()(const char*, const char*, const char* type, const char* name) const {
    members.open_member(type, name);
  }

  // What printf can show arrives as it is. Anything else arrives as a temporary: its address.
  template <class Value>
  void operator()(const char*, const char*, const char* type, const char* name,
                  Value&& value) const {
    if constexpr (std::is_lvalue_reference_v<Value>)
      add(type, name, __builtin_addressof(value));
    else
      add(type, name, value);
  }

  // A bit-field owns nothing.
  template <class Value>
  void operator()(const char*, const char*, const char*, const char*, std::size_t, Value) const {}

  template <class T>
  void add(const char* type, const char* name, T* member) const {
    if constexpr (!std::is_function_v<T>)
      members.member(type, name, const_cast<const std::remove_cv_t<T>*>(member),
                     type_of<std::remove_cv_t<T>>);
  }
};

#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Waddress-of-packed-member"
#pragma clang diagnostic ignored "-Wdeprecated-declarations"
#pragma clang diagnostic ignored "-Wcast-qual"
template <class T>
void list_members(member_sink& members, const void* object) {
  __builtin_dump_struct(static_cast<const T*>(object), member_printer{members});
}
#pragma clang diagnostic pop

template <class T>
void walk_members(visitor& walk, const T&) {
  static constexpr class_facts facts{!std::is_standard_layout_v<T> && sizeof(T) >= sizeof(void*),
                                     has<an_allocator, T> && has<stored_elements, T>,
                                     &list_members<T>};
  walk.members(facts);
}
#else
template <class T>
void walk_members(visitor& walk, const T&) {
  walk.not_followed("only Clang can list members");
}
#endif

// Containers

/// A vector<bool> shows its block only to its iterators, which start with a pointer into it.
template <class T>
void walk_bits(visitor& walk, const T& bits) {
  const auto first = bits.begin();
  const void* words = nullptr;
  __builtin_memcpy(static_cast<void*>(&words), location_of(first), sizeof words);
  if (words != nullptr)
    walk.storage(words, 0, bits.capacity() / 8, type_of<char>, storage_node<T>());
}

template <class Adaptor>
struct adaptor_access : Adaptor {
  static const auto& container(const Adaptor& adaptor) { return adaptor.*&adaptor_access::c; }
};

// Pointers

template <class T>
void walk_raw_pointer(visitor& walk, T* pointer) {
  if constexpr (!std::is_function_v<T>) {
    using pointee = std::remove_cv_t<T>;
    walk.raw_pointee(const_cast<const pointee*>(pointer), type_unless_void<pointee>());
  }
}

// The standard library

template <class T, std::size_t... Index>
void walk_tuple(visitor& walk, [[maybe_unused]] const T& tuple, std::index_sequence<Index...>) {
  using std::get;
  [[maybe_unused]] const auto walk_one = [&](const auto& part, bool is_reference) {
    if (!is_reference) walk_part(walk, "[*]", part);
  };
  (walk_one(get<Index>(tuple), std::is_reference_v<std::tuple_element_t<Index, T>>), ...);
}

template <class T>
void walk_pair(visitor& walk, const T& pair) {
  if constexpr (!std::is_reference_v<typename T::first_type>) walk_part(walk, ".first", pair.first);
  if constexpr (!std::is_reference_v<typename T::second_type>)
    walk_part(walk, ".second", pair.second);
}

template <class T>
void walk_atomic(visitor& walk, const T& atomic) {
  using value = typename T::value_type;
  if constexpr (std::is_pointer_v<value>)
    walk_raw_pointer(walk, atomic.load());
  else if constexpr (!std::is_scalar_v<value>)
    walk.not_followed("atomic class");
}

template <class T>
void walk_type_erased(visitor& walk, const T& object) {
  bool holds_something = false;
  if constexpr (is_named<T>("any"))
    holds_something = object.has_value();
  else
    holds_something = static_cast<bool>(object);
  if (holds_something) walk.not_followed("type-erased");
}

template <class T>
void walk_library_type(visitor& walk, const T& object) {
  if constexpr (is_named<T>("pair")) {
    walk_pair(walk, object);
  } else if constexpr (is_named<T>("tuple")) {
    walk_tuple(walk, object, std::make_index_sequence<std::tuple_size<T>::value>());
  } else if constexpr (is_named<T>("array")) {
    walk.array(location_of(object), object.size(), type_of<element_of<T>>);
  } else if constexpr (is_named<T>("optional")) {
    walk_optional(walk, object);
  } else if constexpr (is_named<T>("variant")) {
    if (!object.valueless_by_exception())
      visit([&](const auto& held) { walk_part(walk, "", held); }, object);
  } else if constexpr (is_named<T>("atomic")) {
    walk_atomic(walk, object);
  } else if constexpr (is_named<T>("stack", "queue", "priority_queue")) {
    walk_part(walk, "", adaptor_access<T>::container(object));
  } else if constexpr (is_named<T>("path")) {
    walk_part(walk, "", object.native());
  } else if constexpr (is_named<T>("function", "move_only_function", "any")) {
    walk_type_erased(walk, object);
  } else if constexpr (is_named<T>("basic_string")) {
    walk.storage(object.data(), object.size(), object.capacity() + 1, type_of<element_of<T>>,
                 storage_node<T>());
  } else if constexpr (shows_elements<T>) {
    walk_elements(walk, object);
    if constexpr (is_named<T>("unordered_map", "unordered_multimap", "unordered_set",
                              "unordered_multiset"))
      if (object.bucket_count() > 1) walk.not_followed("buckets, for lack of the plugin");
  } else if constexpr (is_named<T>("vector")) {
    walk_bits(walk, object);
  } else {
    walk.not_followed("library type");
  }
}

// Any type

template <class T>
void walk_class(visitor& walk, const T& object) {
  if constexpr (has<smart_pointer_access, T>) {
    walk_smart_pointer(walk, object);
  } else if constexpr (is_library_type<T>) {
    walk_library_type(walk, object);
  } else if constexpr (is_named<T>("replicated", "per_node") && has<parts_on_nodes, T>) {
    object.numatype_for_each_part(part_walker{walk});
  } else {
    walk_members(walk, object);
    walk_accessors<T>(walk, location_of(object));
  }
}

template <class T>
void walk_object(visitor& walk, [[maybe_unused]] const void* address) {
  if constexpr (!has<known_size, T>) {
    walk.not_followed(std::is_array_v<T> ? "array of unknown length" : "incomplete type");
  } else if constexpr (numa_traits<T>::is_numa) {
    walk.part("", address, type_of<std::remove_cv_t<typename numa_traits<T>::value_type>>);
  } else if constexpr (std::is_pointer_v<T>) {
    T pointer;  // copied, since it may be a member of a packed class
    __builtin_memcpy(static_cast<void*>(&pointer), address, sizeof(void*));
    walk_raw_pointer(walk, pointer);
  } else if constexpr (std::is_array_v<T>) {
    walk.array(address, std::extent_v<T>, type_of<std::remove_cv_t<std::remove_extent_t<T>>>);
  } else if constexpr (std::is_union_v<T>) {
    walk.not_followed("union");
  } else {
    walk_class(walk, *static_cast<const T*>(address));
  }
}

}  // namespace untabled
}  // namespace numatype::detail::auditing
