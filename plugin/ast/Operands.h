// Taking calls, assignments and values apart.

#ifndef NUMATYPE_PLUGIN_AST_OPERANDS_H
#define NUMATYPE_PLUGIN_AST_OPERANDS_H

#include "ast/Traversal.h"

#include "clang/AST/ExprCXX.h"

namespace numatype {

/// The function or constructor that \p S names and calls, if any.
clang::FunctionDecl *calleeOf(clang::Stmt &S);

/// The method that \p S calls, if it may reach an override instead.
const clang::CXXMethodDecl *dispatchedMethod(clang::Stmt &S);

/// The object, or pointer, that \p Call has as `this`; empty if there is none.
StmtRef receiverOf(clang::Stmt &Call);

/// The arguments of a call or a construction, apart from its receiver.
llvm::ArrayRef<clang::Expr *> argumentsOf(clang::Stmt &Call);

/// The receiver of \p Call, if it has one, and then its arguments.
llvm::SmallVector<clang::Expr *, 4> operandsOf(clang::Stmt &Call);

/// Whether \p S is a call of numatype::make_on.
bool isMakeOn(clang::Stmt &S);

/// Whether \p New constructs at an address, or in an arena, that it is given.
bool constructsInPlace(const clang::CXXNewExpr &New);

/// The two sides of a built-in or overloaded assignment, compound or not.
struct Assignment {
  clang::Expr *Left, *Right;
  bool IsCompound;
};
std::optional<Assignment> asAssignment(clang::Stmt &S);

/// An *object expression* is a glvalue, or a pointer prvalue that stands for
/// its pointee. This is the type of that object; null for any other \p E.
clang::QualType objectType(const clang::Expr &E);

/// Whether \p E is an object expression, and its object is not const.
bool isMutableObject(const clang::Expr &E);

/// Whether \p E is, or is bound to, a temporary.
bool isTemporary(const clang::Expr &E);

/// Whether \p Operand is an rvalue that has memory to give away.
bool isMovedIn(const clang::Expr &Operand);

/// \p E without parentheses, casts and the bookkeeping of temporaries.
clang::Expr &bareValue(clang::Expr &E);

/// Whether \p Object is a NUMATYPE_BORROWED member, or an element of one.
bool isBorrowedMember(clang::Expr &Object);

} // namespace numatype

#endif
