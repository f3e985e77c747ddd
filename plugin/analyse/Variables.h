// How one body declares and changes its local variables.

#ifndef NUMATYPE_PLUGIN_ANALYSE_VARIABLES_H
#define NUMATYPE_PLUGIN_ANALYSE_VARIABLES_H

#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/DenseMap.h"

namespace numatype {

class Variables {
public:
  explicit Variables(clang::Decl &Body);

  /// Whether \p Variable is declared by a statement of this body.
  bool isLocal(const clang::ValueDecl *Variable) const;

  /// Whether \p Root is in scope where \p Local is declared, and is not changed
  /// from there on.
  bool isSettledFor(const clang::ValueDecl *Root,
                    const clang::ValueDecl *Local) const;

  bool isNeverChanged(const clang::ValueDecl *Variable) const;

  /// The initialiser of \p Variable, and all that is assigned to it.
  llvm::SmallVector<clang::Expr *, 2>
  valuesOf(const clang::ValueDecl *Variable) const;

private:
  /// Time counts the body's nodes, in the order that they are written.
  struct History {
    unsigned Declared = 0, LastChanged = 0, Ended = ~0U;
    llvm::SmallVector<clang::Expr *, 2> Values;
  };

  void visit(clang::Stmt &S);
  void record(clang::Stmt &S);
  void recordCaptures(clang::LambdaExpr &Lambda);
  void declare(clang::ValueDecl &Declared);
  History *recordChange(clang::Expr &Object);

  llvm::DenseMap<const clang::ValueDecl *, History> Histories;
  llvm::SmallVector<const clang::ValueDecl *> InScope;
  unsigned Now = 0;
};

} // namespace numatype

#endif
