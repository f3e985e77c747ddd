// Which code may allocate memory that outlives it. The rest is left untouched.

#ifndef NUMATYPE_PLUGIN_FLOW_MAYALLOCATE_H
#define NUMATYPE_PLUGIN_FLOW_MAYALLOCATE_H

#include "ast/Unit.h"

#include "llvm/ADT/DenseSet.h"

namespace numatype {

class MayAllocate {
public:
  explicit MayAllocate(const Unit &Code);

  /// Whether anything in \p Body may allocate.
  bool inBody(const clang::Decl &Body) const { return Bodies.contains(&Body); }

  /// Whether a direct call to \p Function may allocate for its caller.
  bool byCalling(const clang::FunctionDecl &Function) const;

  /// Whether a virtual call to \p Method may.
  static bool byDispatching(const clang::CXXMethodDecl &Method);

  /// Whether \p S may itself, apart from its operands.
  bool at(clang::Stmt &S) const;

  /// Whether \p S or any of its operands may, apart from what it throws.
  bool within(clang::Stmt &S) const;

private:
  llvm::DenseSet<const clang::Decl *> Bodies;
  mutable llvm::DenseMap<const clang::Stmt *, bool> Within;
};

} // namespace numatype

#endif
