// Walking the code that runs: not the operand of `sizeof`, not a constant, not
// the branch for constant evaluation, and not the body of a lambda, which is a
// function of its own.

#ifndef NUMATYPE_PLUGIN_AST_TRAVERSAL_H
#define NUMATYPE_PLUGIN_AST_TRAVERSAL_H

#include "clang/AST/DeclCXX.h"
#include "clang/AST/Expr.h"

namespace numatype {

/// A statement, and the pointer that its parent holds it by, if that is known.
struct StmtRef {
  using Holder =
      llvm::PointerUnion<clang::Stmt **, clang::CXXCtorInitializer **>;

  clang::Stmt *Node = nullptr;
  Holder HeldBy;

  static StmtRef at(clang::Stmt *&Pointer) { return {Pointer, &Pointer}; }
  static StmtRef ofChild(clang::Stmt &Parent, const clang::Stmt *Child);
  /// Empty unless the initialiser runs with the program.
  static StmtRef ofInitialiser(clang::VarDecl &Variable);

  clang::Expr *expression() const {
    return llvm::dyn_cast_or_null<clang::Expr>(Node);
  }
};

using StmtVisitor = llvm::function_ref<void(StmtRef)>;

/// A *body* is a function's definition, or a global variable's. Its roots are
/// its initialisers and its compound statement.
void forEachRoot(clang::Decl &Body, StmtVisitor Visit);
void forEachChild(clang::Stmt &Parent, StmtVisitor Visit);

/// Visits parents before their children.
void forEachNode(clang::Decl &Body,
                 llvm::function_ref<void(clang::Stmt &)> Visit);

/// Visits the variables that \p S declares, with those behind its bindings.
void forEachDeclared(clang::Stmt &S,
                     llvm::function_ref<void(clang::VarDecl &)> Visit);

/// Visits the variables that \p Body declares, or itself if it is one.
void forEachVariable(clang::Decl &Body,
                     llvm::function_ref<void(clang::VarDecl &)> Visit);

/// Whether \p Matches holds for \p Root or anything below it, apart from what
/// is thrown.
bool anyUnthrown(clang::Stmt &Root,
                 llvm::function_ref<bool(clang::Stmt &)> Matches);

/// The expression that a default argument or member initialiser stands for.
clang::Expr *defaultedExpression(clang::Stmt &S);

/// Runs \p Work on a new stack if this one is nearly full. Generated code can
/// be very deep.
void withEnoughStack(llvm::function_ref<void()> Work);

} // namespace numatype

#endif
