// Where an expression's object is, as nearly as can be found out without
// evaluating it: with no effect, and no load that could fail.

#ifndef NUMATYPE_PLUGIN_ANALYSE_PLACE_H
#define NUMATYPE_PLUGIN_ANALYSE_PLACE_H

#include "clang/AST/Expr.h"

#include <optional>

namespace numatype {

/// `Root + Offset`, or with a load, `*(Root + Offset) + *AfterLoad`.
struct Place {
  /// `this`, or the name of a variable. May be null if Node is known.
  clang::Expr *Root = nullptr;
  int64_t Offset = 0;
  std::optional<int64_t> AfterLoad = std::nullopt;

  /// Set if the types say where the object belongs; this beats the address.
  std::optional<int> Node = std::nullopt;

  /// False if this is only the place of something the object is reached from.
  bool Exact = true;

  static Place onNode(int Node);

  /// Null for `this`, and if there is no root.
  const clang::ValueDecl *variable() const;

  /// What is safe to find at any time that the root is in scope. A member may
  /// change before it is stored through, and need not be readable until then.
  Place rootOnly() const;

  /// Whether the two are on one node by their types, or have one root.
  bool hasSameRoot(const Place &Other) const;

  /// Whether it is in a variable on this function's stack, so has no node.
  bool isPlainLocal() const;
};

/// An *object expression* is a glvalue, or a pointer prvalue that stands for
/// its pointee. This is the type of that object; null for any other \p E.
clang::QualType objectType(const clang::Expr &E);

/// The place of an object expression.
std::optional<Place> placeOf(const clang::ASTContext &Context, clang::Expr &E);

} // namespace numatype

#endif
