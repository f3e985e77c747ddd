// Without the plugin, `new numa<T,k>` is placed by an operator new of its own. That runs whichever
// one `new T` would have run, on node k, so T's operator delete still matches.
#pragma once

#include <cstddef>
#include <new>
#include <utility>

#include <numatype/scope.hpp>

// The first argument ranks the two candidates: T's own function first.
#define NUMATYPE_DETAIL_ALLOCATE(name, rank, function)                                      \
  template <class T, class... Args>                                                         \
  auto name(rank, Args&&... args) noexcept(noexcept(function(std::forward<Args>(args)...))) \
      -> decltype(function(std::forward<Args>(args)...)) {                                  \
    return function(std::forward<Args>(args)...);                                           \
  }

namespace numatype::detail {

NUMATYPE_DETAIL_ALLOCATE(allocate_object, int, T::operator new)
NUMATYPE_DETAIL_ALLOCATE(allocate_object, long, ::operator new)
NUMATYPE_DETAIL_ALLOCATE(allocate_array, int, T::operator new[])
NUMATYPE_DETAIL_ALLOCATE(allocate_array, long, ::operator new[])

}  // namespace numatype::detail

#undef NUMATYPE_DETAIL_ALLOCATE

#define NUMATYPE_DETAIL_NEW_WITH(op, allocate, Tag, ...)                                         \
  template <__VA_ARGS__, class = decltype(::numatype::detail::allocate<T>(                       \
                             0, std::size_t(), std::declval<Tag>(), std::declval<Args>()...))>   \
  static void* op(std::size_t size, Tag tag, Args&&... args) noexcept(noexcept(                  \
      ::numatype::detail::allocate<T>(0, size, std::declval<Tag>(), std::declval<Args>()...))) { \
    const ::numatype::scope on{K};                                                               \
    return ::numatype::detail::allocate<T>(0, size, std::forward<Tag>(tag),                      \
                                           std::forward<Args>(args)...);                         \
  }

/// Declares every form of `op` inside numa<T,K>. The compiler passes an alignment only by value.
#define NUMATYPE_DETAIL_SHALLOW_NEW(op, allocate)                         \
  static void* op(std::size_t size) {                                     \
    const ::numatype::scope on{K};                                        \
    return ::numatype::detail::allocate<T>(0, size);                      \
  }                                                                       \
  NUMATYPE_DETAIL_NEW_WITH(op, allocate, std::align_val_t, class... Args) \
  NUMATYPE_DETAIL_NEW_WITH(op, allocate, First&&, class First, class... Args)
