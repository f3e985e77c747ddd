// numa<T,k>: a T that lives on logical node k, with everything it ever owns.
#pragma once

#include <cstddef>
#include <optional>  // the lightest header that declares std::hash
#include <type_traits>
#include <utility>

#include <numatype/attributes.hpp>
#include <numatype/detail/holders.hpp>
#include <numatype/detail/numa_traits.hpp>
#include <numatype/detail/tracker.hpp>
#include <numatype/nodes.hpp>

#if defined(NUMATYPE_SHALLOW) && !defined(NUMATYPE_DETAIL_PLUGIN)
#include <numatype/detail/shallow.hpp>
#endif

namespace numatype::detail {

struct whole_value {
  explicit whole_value() = default;
};

/// Whether `From` is a whole T, which T's inherited constructors would not take.
template <class From, class T, int K>
constexpr bool is_whole_value() {
  using source = bare_t<unwrapped_t<From>>;
  if constexpr (std::is_same_v<source, std::remove_cv_t<T>> || std::is_base_of_v<T, source>) {
    return !std::is_base_of_v<numa<T, K>, bare_t<From>> &&
           std::is_constructible_v<numa_base_t<T>, unwrapped_t<From>>;
  } else {
    return !can_be_base<T> && !std::is_scalar_v<T> && !std::is_base_of_v<numa<T, K>, source> &&
           std::is_convertible_v<From, T>;
  }
}

template <class T, bool = std::is_class_v<T>, class = void>
struct tuple_size_of {};

template <class T>
struct tuple_size_of<T, true, std::enable_if_t<can_be_base<T> && sizeof(std::tuple_size<T>) != 0>>
    : std::tuple_size<T> {};

}  // namespace numatype::detail

/// Derives from T if it can, and otherwise holds a T and converts to `T&`. Either way the T is at
/// offset 0 and the size is T's.
template <class T, int K>
class numa : private numatype::detail::numa_tracker<T, K>, public numatype::detail::numa_base_t<T> {
  static_assert(K == numatype::interleaved || numatype::detail::is_logical_node(K),
                "numa<T,k>: k must be a logical node from 0 to 31, or numatype::interleaved");
  static_assert(std::is_object_v<T>, "numa<T,k>: T must be an object type");

  // Any name declared here hides one of T's, hence the prefix.
  using numatype_base = numatype::detail::numa_base_t<T>;

 public:
  using numatype_base::numatype_base;

  numa() = default;

  /// Copies or moves a T, or a numa<T> of another node. Without its second parameter it would hide
  /// a constructor template of T's.
  template <class From = T,
            numatype::detail::only_if<numatype::detail::is_whole_value<From, T, K>()> = 0>
  constexpr numa(
      From&& value,
      numatype::detail::whole_value /*unused*/ =
          numatype::detail::whole_value()) noexcept(std::
                                                        is_nothrow_constructible_v<
                                                            T, numatype::detail::unwrapped_t<From>>)
      : numatype_base(numatype::detail::unwrap(std::forward<From>(value))) {}

  /// Forwards to T's assignment. Inheriting that instead would make `x = {}` ambiguous.
  template <class From = T,
            numatype::detail::only_if<!std::is_base_of_v<numa, numatype::detail::bare_t<From>>> = 0>
  constexpr auto operator=(From&& value) noexcept(
      std::is_nothrow_assignable_v<T&, numatype::detail::unwrapped_t<From>>)
      -> decltype(std::declval<T&>() = std::declval<numatype::detail::unwrapped_t<From>>()) {
    return numatype::detail::unwrap(*this) = numatype::detail::unwrap(std::forward<From>(value));
  }

#ifdef NUMATYPE_DETAIL_SHALLOW_NEW
  NUMATYPE_DETAIL_SHALLOW_NEW(operator new, allocate_object)
  NUMATYPE_DETAIL_SHALLOW_NEW(operator new[], allocate_array)
#endif
};

// NOLINTBEGIN(bugprone-std-namespace-modification): these are meant to be specialised
template <class T, int K>
struct std::hash<numa<T, K>> : std::hash<std::remove_const_t<T>> {};

template <class T, int K>
struct std::tuple_size<numa<T, K>> : numatype::detail::tuple_size_of<T> {};

template <std::size_t I, class T, int K>
struct std::tuple_element<I, numa<T, K>> : std::tuple_element<I, T> {};
// NOLINTEND(bugprone-std-namespace-modification)
