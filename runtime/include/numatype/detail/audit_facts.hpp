// The constant that stands for a type in audit's walk.
#pragma once

#include <cstdint>
#include <numatype/attributes.hpp>
#include <numatype/detail/audit_traits.hpp>
#include <numatype/detail/audit_walk.hpp>
#include <numatype/detail/numa_traits.hpp>
#include <string_view>

// Units with and without the plugin may be linked together, and must not share these templates.
#ifdef NUMATYPE_DETAIL_PLUGIN
#define NUMATYPE_DETAIL_AUDIT_KIND tabled
#define NUMATYPE_DETAIL_AUDIT_TAG [[gnu::abi_tag("tabled")]]
#else
#define NUMATYPE_DETAIL_AUDIT_KIND untabled
#define NUMATYPE_DETAIL_AUDIT_TAG
#endif

namespace numatype::detail::auditing {
inline namespace NUMATYPE_DETAIL_AUDIT_KIND {

#ifdef NUMATYPE_DETAIL_PLUGIN
/// The plugin gives this its value, and emits the tables of T and of all that it may own.
template <class T>
inline std::uint64_t table_id = 0;
#else
/// Defined in audit_reflection.hpp.
template <class T>
struct reflected;
#endif

template <class T>
constexpr std::string_view reported_name() {
  if constexpr (numa_traits<T>::is_numa)
    return type_name<typename numa_traits<T>::value_type>();
  else
    return type_name<T>();
}

template <class T>
constexpr type_facts describe() {
  constexpr std::string_view name = reported_name<T>();
#ifdef NUMATYPE_DETAIL_PLUGIN
  return {name.data(), name.size(), &table_id<T>, nullptr};
#else
  return {name.data(), name.size(), nullptr, &reflected<T>::value};
#endif
}

template <class T>
inline constexpr type_facts type_of = describe<T>();

}  // namespace NUMATYPE_DETAIL_AUDIT_KIND
}  // namespace numatype::detail::auditing
