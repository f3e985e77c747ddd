// Containers, smart pointers and optionals, as their own methods show them. No member table can
// tell how many slots of a third party's hash map are full.
#pragma once

#include <cstddef>
#include <type_traits>

#include <numatype/allocator.hpp>
#include <numatype/detail/audit_facts.hpp>

namespace numatype::detail::auditing {
inline namespace NUMATYPE_DETAIL_AUDIT_KIND {

template <class T>
void walk_part(visitor& walk, const char* label, const T& part) {
  walk.part(label, location_of(part), type_of<std::remove_cv_t<T>>);
}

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
void walk_elements(visitor& walk, const T& range) {
  const type_facts& type = type_of<element_of<T>>;
  auto count = static_cast<std::size_t>(-1);
  if constexpr (has<a_size, T>) count = range.size();

  if constexpr (has<contiguous_elements, T>) {
    std::size_t capacity = count;
    if constexpr (has<a_capacity, T>) capacity = static_cast<std::size_t>(range.capacity());
    if (count > 0 || capacity > 0)
      walk.storage(range.data(), count, capacity, type, storage_node<T>());
  } else {
    for (auto at = range.begin(), end = range.end(); count > 0 && at != end; ++at, --count)
      if (!walk.element(location_of(*at), type, storage_node<T>())) return;
  }
}

template <class T>
constexpr const type_facts* type_unless_void() {
  if constexpr (std::is_void_v<T>)
    return nullptr;
  else
    return &type_of<T>;
}

template <class T>
void walk_smart_pointer(visitor& walk, const T& pointer) {
  using pointee = std::remove_cv_t<typename T::element_type>;
  walk.smart_pointee(const_cast<const pointee*>(pointer.get()), type_unless_void<pointee>(),
                     points_to_array<T>);
}

template <class T>
void walk_optional(visitor& walk, const T& optional) {
  if (optional.has_value()) walk_part(walk, "", *optional);
}

/// A replicated<T> or a per_node<T>, whose parts each have a node of their own.
struct part_walker {
  visitor& walk;

  template <class T>
  void operator()(const T& part, int k) const {
    walk.storage(location_of(part), 1, 1, type_of<std::remove_cv_t<T>>, k);
  }
};

template <class T>
using parts_on_nodes =
    decltype(std::declval<const T&>().numatype_for_each_part(std::declval<part_walker>()));

/// The library's other classes with iterators are views.
template <class T>
inline constexpr bool shows_elements =
    has<stored_elements, T> && (!is_library_type<T> || has<an_allocator, T>);

template <class T>
void walk_accessors(visitor& walk, const void* address) {
  [[maybe_unused]] const T& object = *static_cast<const T*>(address);
  if constexpr (has<parts_on_nodes, T>) {
    object.numatype_for_each_part(part_walker{walk});
  } else if constexpr (has<smart_pointer_access, T>) {
    walk_smart_pointer(walk, object);
  } else {
    if constexpr (shows_elements<T>) walk_elements(walk, object);
    if constexpr (has<optional_access, T>) walk_optional(walk, object);
  }
}

#ifdef NUMATYPE_DETAIL_PLUGIN
/// The plugin instantiates this for each class that an audit may meet and that has such methods.
template <class T>
void offer_accessors() {
  constexpr bool is_pointer = has<smart_pointer_access, T>;
  constexpr bool has_any =
      is_pointer || has<parts_on_nodes, T> || shows_elements<T> || has<optional_access, T>;
  [[gnu::used, gnu::retain, gnu::section("numatype_accessors")]] static accessors offered{
      &table_id<T>, has_any ? &walk_accessors<T> : nullptr, is_pointer || is_library_type<T>};
}
#endif

}  // namespace NUMATYPE_DETAIL_AUDIT_KIND
}  // namespace numatype::detail::auditing
