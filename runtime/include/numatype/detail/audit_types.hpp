// How audit takes each kind of type apart.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

#include <numatype/allocator.hpp>
#include <numatype/detail/audit_facts.hpp>
#include <numatype/detail/audit_traits.hpp>
#include <numatype/detail/audit_walk.hpp>
#include <numatype/detail/numa_traits.hpp>

namespace numatype::detail::auditing {

/// Stands for an object of unknown type or length, which is only located.
enum class opaque_byte : unsigned char {};

template <class T>
void walk_part(visitor& walk, const char* label, const T& part) {
  walk.part(label, location_of(part), type_of<std::remove_cv_t<T>>);
}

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
  static constexpr class_facts facts{
      std::is_polymorphic_v<T>, !std::is_standard_layout_v<T> && sizeof(T) >= sizeof(void*),
      has<an_allocator, T> && has<stored_elements, T>, &list_members<T>};
  walk.members(facts);
}
#else
template <class T>
void walk_members(visitor& walk, const T&) {
  walk.not_followed("only Clang can list members");
}
#endif

// Containers

template <class Allocator>
inline constexpr int allocator_node = ordinary;
template <class T, int K>
inline constexpr int allocator_node<NumaAllocator<T, K>> = K;

template <class T>
constexpr int storage_node() {
  if constexpr (has<an_allocator, T>) return allocator_node<typename T::allocator_type>;
  return ordinary;
}

template <class T>
void walk_contiguous(visitor& walk, const T& range) {
  bool has_block = range.size() > 0;  // NOLINT(readability-container-size-empty): may lack empty()
  if constexpr (has<a_capacity, T>) has_block = has_block || range.capacity() > 0;
  if (has_block)
    walk.storage(range.data(), range.size(), type_of<element_of<T>>, storage_node<T>());
}

/// Elements that lie side by side, as in a deque, share a block.
template <class T>
void walk_scattered(visitor& walk, const T& range) {
  const type_facts& type = type_of<element_of<T>>;
  auto remaining = static_cast<std::size_t>(-1);
  if constexpr (has<a_size, T>) remaining = range.size();

  const char* first = nullptr;
  std::size_t count = 0;
  for (auto at = range.begin(), end = range.end(); remaining > 0 && at != end; ++at, --remaining) {
    const auto* element = static_cast<const char*>(location_of(*at));
    if (!walk.is_readable(element, type.size)) return walk.not_followed("unreadable memory");
    if (count > 0 && element != first + count * type.size)
      walk.storage(first, std::exchange(count, 0), type, storage_node<T>());
    if (count++ == 0) first = element;
  }
  if (count > 0) walk.storage(first, count, type, storage_node<T>());
}

template <class T>
void walk_elements(visitor& walk, const T& range) {
  if constexpr (has<contiguous_elements, T>)
    walk_contiguous(walk, range);
  else
    walk_scattered(walk, range);
}

/// A vector<bool> shows its block only to its iterators, which start with a pointer into it.
template <class T>
void walk_bits(visitor& walk, const T& bits) {
  const auto first = bits.begin();
  const void* words = nullptr;
  __builtin_memcpy(static_cast<void*>(&words), location_of(first), sizeof words);
  if (words != nullptr)
    walk.storage(words, bits.size() / 8, type_of<opaque_byte>, storage_node<T>());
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
    const void* address = const_cast<const pointee*>(pointer);
    if constexpr (std::is_void_v<T>)
      walk.untyped_pointee(address);
    else
      walk.raw_pointee(address, type_of<pointee>);
  }
}

template <class T>
void walk_smart_pointer(visitor& walk, const T& pointer) {
  using pointee = std::remove_cv_t<typename T::element_type>;
  const void* address = const_cast<const pointee*>(pointer.get());
  if (address == nullptr) return;
  if constexpr (std::is_void_v<pointee>) {
    walk.smart_pointee(address, type_of<opaque_byte>);
    walk.not_followed("type-erased");
  } else if constexpr (points_to_array<T>) {
    walk.smart_pointee(address, type_of<opaque_byte>);
    if (type_of<pointee>.walk != nullptr) walk.not_followed("array of unknown length");
  } else {
    walk.smart_pointee(address, type_of<pointee>);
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
void walk_optional(visitor& walk, const T& optional) {
  if (optional.has_value()) walk_part(walk, "", *optional);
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
  } else if constexpr (has<an_allocator, T> && has<stored_elements, T>) {
    walk_elements(walk, object);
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
  } else {
    walk_members(walk, object);
    if constexpr (has<stored_elements, T>) walk_elements(walk, object);
    if constexpr (has<optional_access, T>) walk_optional(walk, object);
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

}  // namespace numatype::detail::auditing
