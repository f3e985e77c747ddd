// Recognising a numa<T,k>, and seeing through it.
#pragma once

#include <type_traits>
#include <utility>

#include <numatype/attributes.hpp>

template <class T, int K>
class NUMATYPE_DETAIL_ANNOTATE("numatype::numa") numa;

namespace numatype::detail {

template <class T>
using bare_t = std::remove_cv_t<std::remove_reference_t<T>>;

template <bool Condition>
using only_if = std::enable_if_t<Condition, int>;

/// Whether numa<T,k> derives from T. A base cannot be const.
template <class T>
inline constexpr bool can_be_base =
    std::is_class_v<T> && !std::is_final_v<T> && std::is_same_v<T, std::remove_cv_t<T>>;

template <class X>
struct numa_traits {
  static constexpr bool is_numa = false;
};

template <class T, int K>
struct numa_traits<numa<T, K>> {
  static constexpr bool is_numa = true;
  static constexpr int node = K;
  using value_type = T;
};

/// The T in a numa<T,k>, with the argument's constness and value category; anything else as it is.
template <class X, only_if<!numa_traits<bare_t<X>>::is_numa> = 0>
constexpr X&& unwrap(X&& other) noexcept {
  return std::forward<X>(other);
}

template <class T, int K>
constexpr T& unwrap(numa<T, K>& placed) noexcept {
  return placed;
}

template <class T, int K>
constexpr const T& unwrap(const numa<T, K>& placed) noexcept {
  return placed;
}

template <class T, int K>
constexpr T&& unwrap(numa<T, K>&& placed) noexcept {
  return std::move(detail::unwrap(placed));
}

template <class X>
using unwrapped_t = decltype(detail::unwrap(std::declval<X>()));

}  // namespace numatype::detail
