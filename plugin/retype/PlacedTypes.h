// Rewritten types. `numa<Node,2>` here is sugar: it prints so, and to the rest
// of the compiler is plain `Node`. Distinct types would change overloads,
// constant evaluation and alias analysis, and with them a program's meaning.

#ifndef NUMATYPE_PLUGIN_RETYPE_PLACEDTYPES_H
#define NUMATYPE_PLUGIN_RETYPE_PLACEDTYPES_H

#include "clang/AST/ASTContext.h"
#include "clang/AST/TypeOrdering.h"

#include <optional>

namespace numatype {

class PlacedTypes {
public:
  explicit PlacedTypes(clang::ASTContext &Context) : Context(Context) {}

  /// The type that a member of type \p T has in an object on \p Node.
  clang::QualType rewrite(clang::QualType T, int Node);

  /// The node of what \p T is or leads to through pointers and arrays, whether
  /// that is a real numa<> or a rewritten type.
  std::optional<int> nodeOf(clang::QualType T) const;

  /// As \p T appears in our messages: `numa<Node,2>*`.
  std::string print(clang::QualType T) const;

private:
  clang::QualType rewritePointee(clang::QualType T, int Node);
  clang::QualType placed(clang::QualType T, int Node);

  clang::ASTContext &Context;
  llvm::DenseMap<std::pair<clang::QualType, int>, clang::QualType> Sugar;
  llvm::DenseMap<const clang::TypedefNameDecl *, int> Nodes;
};

/// \p Node as it appears in a type.
std::string spellNode(int Node);

/// What \p T is or leads to through pointers, references and arrays.
clang::QualType leafOf(clang::QualType T);

} // namespace numatype

#endif
