// What a program can tell the plugin. Without the plugin none of it has any effect.
#pragma once

#if defined(__has_attribute)
#if __has_attribute(numatype_plugin)
#define NUMATYPE_DETAIL_PLUGIN
#endif
#endif

#ifdef __clang__
#define NUMATYPE_DETAIL_ANNOTATE(name) [[clang::annotate(name)]]
/// After a member's type: the object does not own what the member points to.
#define NUMATYPE_BORROWED [[clang::annotate_type("numatype::borrowed")]]
#else
#define NUMATYPE_DETAIL_ANNOTATE(name)
#define NUMATYPE_BORROWED
#endif

/// After `struct` or `class`: some unit puts this class inside a numa<>. For `SCOPE closure`.
#define NUMATYPE_PLACEABLE NUMATYPE_DETAIL_ANNOTATE("numatype::placeable")

namespace numatype::detail {

/// Never defined: the plugin looks for it in unevaluated operands.
template <int K, class T>
char assert_node(T&& expression);

}  // namespace numatype::detail

/// A declaration that fails the build unless the rewritten type of `expression` is on node `k`.
/// The expression is not evaluated.
#define NUMATYPE_ASSERT_NODE(expression, k) \
  static_assert(sizeof(::numatype::detail::assert_node<(k)>(expression)))
