// The two containers whose elements lie on different nodes: per_node<T>, and a
// vector with NumaAllocator<T, striped>. No one address stands for all of them.

#ifndef NUMATYPE_PLUGIN_AST_ELEMENTS_H
#define NUMATYPE_PLUGIN_AST_ELEMENTS_H

#include "clang/AST/Expr.h"

#include <optional>

namespace numatype {

struct Element {
  enum {
    OfPerNode, ///< `pools.on(Index)`, or with no index `pools.local()`.
    OfStriped, ///< `rows[Index]`, or with no index the next to be appended.
  } Kind;
  clang::Expr *Container, *Index;
};

/// The element that \p Object is, or is reached from: `rows[i].cells`.
std::optional<Element> elementHolding(clang::Expr &Object);

/// The element that \p Call appends.
std::optional<Element> elementAppendedBy(clang::Stmt &Call);

/// \p Index without its casts, if that is a sum, a difference or a product of
/// integers.
clang::BinaryOperator *asIndexArithmetic(clang::Expr &Index);

/// T, if \p Class is a NumaAllocator<T, striped>; otherwise null.
clang::QualType typeStripedBy(const clang::CXXRecordDecl *Class);

/// T, if \p Vector is a std::vector with such an allocator; otherwise null.
clang::QualType stripedElementOf(clang::QualType Vector);

} // namespace numatype

#endif
