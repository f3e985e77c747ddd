// The bases of numa<T,k> for a T that cannot be one itself, or has no constructors to inherit.
#pragma once

#include <initializer_list>
#include <type_traits>
#include <utility>

#include <numatype/detail/aggregate.hpp>
#include <numatype/detail/numa_traits.hpp>

namespace numatype::detail {

/// Holds a number, an enumeration or a pointer. The built-in operators reach it by conversion.
template <class T>
class numa_scalar {
 public:
  constexpr numa_scalar() noexcept = default;
  constexpr numa_scalar(std::remove_cv_t<T> value) noexcept : value_(value) {}

  constexpr operator T&() noexcept { return value_; }
  constexpr operator const T&() const noexcept { return value_; }
  constexpr std::remove_cv_t<T> operator->() const noexcept { return value_; }

  constexpr std::remove_cv_t<T> load() const noexcept { return value_; }
  constexpr void store(std::remove_cv_t<T> value) noexcept { value_ = value; }

 private:
  T value_{};
};

/// Holds a final or const class, a union or an array.
template <class T>
class numa_holder {
 public:
  numa_holder() = default;

  template <class First, class... Rest,
            only_if<!std::is_base_of_v<numa_holder, bare_t<First>> &&
                    !are_elements_of<T, First, Rest...>() &&
                    std::is_constructible_v<T, First, Rest...>> = 0>
  constexpr explicit numa_holder(First&& first, Rest&&... rest)
      : value_(std::forward<First>(first), std::forward<Rest>(rest)...) {}

  template <class Element, only_if<!std::is_aggregate_v<T> &&
                                   std::is_constructible_v<T, std::initializer_list<Element>>> = 0>
  constexpr numa_holder(std::initializer_list<Element> elements) : value_(elements) {}

  NUMATYPE_DETAIL_BEGIN_BRACES
  template <class... Args, only_if<are_elements_of<T, Args...>()> = 0>
  constexpr explicit numa_holder(Args&&... args)
      : value_{static_cast<element_t<Args, T, Args...>>(args)...} {}
  NUMATYPE_DETAIL_END_BRACES

  constexpr operator T&() noexcept { return value_; }
  constexpr operator const T&() const noexcept { return value_; }
  constexpr T* operator->() noexcept { return __builtin_addressof(value_); }
  constexpr const T* operator->() const noexcept { return __builtin_addressof(value_); }

 private:
  T value_;
};

/// Gives an aggregate constructors that take its elements.
template <class T>
class numa_aggregate : public T {
 public:
  numa_aggregate() = default;

  NUMATYPE_DETAIL_BEGIN_BRACES
  /// Explicit, because T does not convert from its first element either.
  template <class Arg, only_if<are_elements_of<T, Arg>()> = 0>
  constexpr explicit numa_aggregate(Arg&& element)
      : T{static_cast<element_t<Arg, T, Arg>>(element)} {}

  template <class... Args, only_if<(sizeof...(Args) > 1) && are_elements_of<T, Args...>()> = 0>
  constexpr numa_aggregate(Args&&... elements)
      : T{static_cast<element_t<Args, T, Args...>>(elements)...} {}
  NUMATYPE_DETAIL_END_BRACES

  template <class From, only_if<!std::is_base_of_v<numa_aggregate, bare_t<From>> &&
                                std::is_convertible_v<From, T>> = 0>
  constexpr numa_aggregate(From&& whole) : T(std::forward<From>(whole)) {}
};

template <class T>
using numa_base_t =
    std::conditional_t<can_be_base<T>,
                       std::conditional_t<std::is_aggregate_v<T>, numa_aggregate<T>, T>,
                       std::conditional_t<std::is_scalar_v<T>, numa_scalar<T>, numa_holder<T>>>;

// A held class's operators may be members or templates, which no conversion finds.

template <class X>
inline constexpr bool holds_class = false;

template <class T, int K>
inline constexpr bool holds_class<numa<T, K>> = std::is_same_v<numa_base_t<T>, numa_holder<T>>;

#define NUMATYPE_DETAIL_FORWARD(op)                                                          \
  template <class A, class B, only_if<holds_class<bare_t<A>> || holds_class<bare_t<B>>> = 0> \
  constexpr auto operator op(A&& a, B&& b)                                                   \
      ->decltype(detail::unwrap(std::forward<A>(a)) op detail::unwrap(std::forward<B>(b))) { \
    return detail::unwrap(std::forward<A>(a)) op detail::unwrap(std::forward<B>(b));         \
  }

NUMATYPE_DETAIL_FORWARD(==)
NUMATYPE_DETAIL_FORWARD(!=)
NUMATYPE_DETAIL_FORWARD(<)
NUMATYPE_DETAIL_FORWARD(<=)
NUMATYPE_DETAIL_FORWARD(>)
NUMATYPE_DETAIL_FORWARD(>=)
NUMATYPE_DETAIL_FORWARD(<<)
NUMATYPE_DETAIL_FORWARD(>>)
#ifdef __cpp_impl_three_way_comparison
NUMATYPE_DETAIL_FORWARD(<=>)
#endif

#undef NUMATYPE_DETAIL_FORWARD

}  // namespace numatype::detail
