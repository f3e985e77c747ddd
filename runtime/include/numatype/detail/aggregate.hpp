// Initialising an aggregate from forwarded arguments.
//
// `Point{1, 2}` may fill doubles, because the constants fit. Once forwarded they are no longer
// constants, and braces reject them as narrowing; such numbers go through `any_number`.
#pragma once

#include <type_traits>
#include <utility>

#include <numatype/detail/numa_traits.hpp>

namespace numatype::detail {

template <class From>
class any_number {
 public:
  constexpr explicit any_number(From value) noexcept : value_(value) {}

  template <class To, only_if<std::is_arithmetic_v<To>> = 0>
  constexpr operator To() const noexcept {
    return static_cast<To>(value_);
  }

 private:
  From value_;
};

template <class Arg>
using loosened_t =
    std::conditional_t<std::is_arithmetic_v<bare_t<Arg>>, any_number<bare_t<Arg>>, Arg&&>;

template <class Void, class T, class... Args>
inline constexpr bool takes_braces = false;

template <class T, class... Args>
inline constexpr bool takes_braces<std::void_t<decltype(T{std::declval<Args>()...})>, T, Args...> =
    true;

/// Whether the arguments are elements of the aggregate T, rather than a T to copy.
template <class T, class First, class... Rest>
constexpr bool are_elements_of() {
  if constexpr (std::disjunction_v<std::negation<std::is_aggregate<T>>,
                                   std::conjunction<std::bool_constant<sizeof...(Rest) == 0>,
                                                    std::is_convertible<First, const T&>>>) {
    return false;
  } else {
    return takes_braces<void, T, First, Rest...> ||
           takes_braces<void, T, loosened_t<First>, loosened_t<Rest>...>;
  }
}

/// What to cast `Arg`, one of `Args`, to inside T's braces.
template <class Arg, class T, class... Args>
using element_t = std::conditional_t<takes_braces<void, T, Args...>, Arg&&, loosened_t<Arg>>;

}  // namespace numatype::detail

// The user chose how many braces and elements to write, but the warning would point at us.
#define NUMATYPE_DETAIL_BEGIN_BRACES                                                    \
  _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wmissing-braces\"") \
      _Pragma("GCC diagnostic ignored \"-Wmissing-field-initializers\"")
#define NUMATYPE_DETAIL_END_BRACES _Pragma("GCC diagnostic pop")
