// How audit tells kinds of type apart.
//
// Types of the standard library are recognised by name, so that none of their headers is needed.
#pragma once

#include <cstddef>
#include <string_view>
#include <type_traits>
#include <utility>

namespace numatype::detail::auditing {

template <class T>
const void* location_of(const T& object) noexcept {
  return const_cast<const void*>(static_cast<const volatile void*>(__builtin_addressof(object)));
}

template <class T>
constexpr const char* signature_with() {
  return __PRETTY_FUNCTION__;  // ends in "T = the type]"
}

template <class T>
constexpr std::string_view type_name() {
  std::string_view name = signature_with<T>();
  name.remove_prefix(name.find('=') + 2);
  name.remove_suffix(1);
  return name;
}

/// Whether an identifier belongs to the C or C++ library.
constexpr bool is_library_name(std::string_view name) {
  return name.size() > 1 && name[0] == '_' &&
         (name[1] == '_' || (name[1] >= 'A' && name[1] <= 'Z'));
}

/// "std::__1::map<int, int>" gives "map".
constexpr std::string_view template_name(std::string_view name) {
  name = name.substr(0, name.find('<'));
  return name.substr(name.rfind(':') + 1);
}

template <class T>
inline constexpr bool is_library_type =
    type_name<T>().substr(0, 5) == "std::" || is_library_name(type_name<T>());

template <class T, class... Names>
constexpr bool is_named(Names... names) {
  const std::string_view name = template_name(type_name<T>());
  return ((name == names) || ...);
}

template <class Void, template <class> class Probe, class T>
inline constexpr bool probe_succeeds = false;
template <template <class> class Probe, class T>
inline constexpr bool probe_succeeds<std::void_t<Probe<T>>, Probe, T> = true;

template <template <class> class Probe, class T>
inline constexpr bool has = probe_succeeds<void, Probe, T>;

template <class T>
using known_size = decltype(sizeof(T));

template <class T>
using an_allocator = typename T::allocator_type;

template <class T>
using a_capacity = decltype(std::declval<const T&>().capacity() > 0);

template <class T>
using a_size = decltype(std::size_t{std::declval<const T&>().size()});

template <class T>
using smart_pointer_access = std::enable_if_t<
    std::is_same_v<decltype(std::declval<const T&>().get()), typename T::element_type*>>;

template <class T>
using optional_access = std::enable_if_t<
    std::is_same_v<decltype(*std::declval<const T&>()), const typename T::value_type&>,
    decltype(std::declval<const T&>().has_value())>;

template <class T>
using iterator_of = decltype(std::declval<const T&>().begin());

/// Iterators that end, and that lead to objects rather than to values made on the way.
template <class T>
using stored_elements =
    std::enable_if_t<std::is_same_v<iterator_of<T>, decltype(std::declval<const T&>().end())> &&
                         std::is_lvalue_reference_v<decltype(*std::declval<iterator_of<T>&>())>,
                     decltype(++std::declval<iterator_of<T>&>(),
                              std::declval<iterator_of<T>&>() != std::declval<iterator_of<T>&>())>;

template <class T>
using element_of =
    std::remove_cv_t<std::remove_reference_t<decltype(*std::declval<iterator_of<T>&>())>>;

template <class T>
using contiguous_elements = std::enable_if_t<
    std::is_same_v<decltype(std::declval<const T&>().data()), const element_of<T>*>, a_size<T>>;

template <class Pointer>
inline constexpr bool points_to_array = false;
template <template <class...> class Pointer, class T, class... Rest>
inline constexpr bool points_to_array<Pointer<T, Rest...>> = std::is_array_v<T>;

}  // namespace numatype::detail::auditing
