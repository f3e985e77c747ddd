// The constant that describes a type to audit's walk.
#pragma once

#include <numatype/detail/audit_traits.hpp>
#include <numatype/detail/audit_walk.hpp>
#include <numatype/detail/numa_traits.hpp>
#include <numatype/nodes.hpp>
#include <string_view>
#include <type_traits>

namespace numatype::detail::auditing {

/// Defined in audit_types.hpp.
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
constexpr type_facts describe() {
  constexpr std::string_view name = type_name<T>();
  type_facts type{name.data(), name.size(),        1,      1, ordinary, ordinary,
                  false,       std::is_array_v<T>, nullptr};
  if constexpr (has<known_size, T>) {
    type.size = sizeof(T);  // NOLINT(bugprone-sizeof-expression): T may well be a pointer
    if constexpr (has<numa_base_node, T>) type.block_node = numa_base_node<T>::value;
    type.alignment = alignof(T);
    type.is_empty = std::is_empty_v<T> || type.size == 0;
  }
  if constexpr (numa_traits<T>::is_numa) {
    constexpr std::string_view held = type_name<typename numa_traits<T>::value_type>();
    type.name = held.data();
    type.name_length = held.size();
    type.node = numa_traits<T>::node;
  }
  if constexpr (may_own<T>()) type.walk = &walk_object<T>;
  return type;
}

template <class T>
inline constexpr type_facts type_of = describe<T>();

}  // namespace numatype::detail::auditing
