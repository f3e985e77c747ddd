// Finds the access paths of one body's expressions, each only once.

#ifndef NUMATYPE_PLUGIN_FLOW_PATHS_H
#define NUMATYPE_PLUGIN_FLOW_PATHS_H

#include "flow/Summary.h"

#include "clang/AST/ExprCXX.h"

namespace numatype {

class Paths {
public:
  Paths(clang::Decl &Body, Summaries &Callees)
      : Body(Body), Callees(Callees), Context(Body.getASTContext()) {}

  /// The path of an object expression.
  MaybePath of(clang::Expr &Object);

  MaybePath ofVariable(const clang::ValueDecl &Variable);

  /// The path of what a pointer, smart pointer, iterator or view points to.
  MaybePath ofPointee(clang::Expr &Pointer);

  /// The node that an integer names: a constant, or a variable or a member.
  MaybePath ofNodeNumber(clang::Expr &Number);

  /// A path of a summary, as it is to this body where \p Call is made. A lambda
  /// expression counts as a call whose operands are its captures.
  MaybePath atCall(const AccessPath &InCallee, clang::Stmt &Call);

  clang::Decl &Body;
  Summaries &Callees;
  const clang::ASTContext &Context;

private:
  MaybePath find(clang::Expr &Object);
  MaybePath byForm(clang::Expr &E);
  MaybePath behind(clang::Expr &Pointer);
  MaybePath ofName(clang::DeclRefExpr &Name);
  MaybePath ofFolded(clang::Expr &Value);
  MaybePath ofMember(clang::MemberExpr &Member);
  MaybePath ofCast(clang::CastExpr &Cast);
  MaybePath ofBase(clang::CastExpr &Cast);
  MaybePath ofOperator(clang::Expr &E);
  MaybePath ofResult(clang::CallExpr &Call);
  MaybePath ofCapture(const AccessPath &InLambda, clang::Stmt &Call);
  MaybePath ofCopy(const AccessPath &InCopy, clang::Expr &Original);
  AccessPath ofThis() const;
  static MaybePath byTypeAlone(const clang::VarDecl &Static);
  static MaybePath ofStaticLocal(const AccessPath &Path,
                                 const clang::VarDecl &Static);

  llvm::DenseMap<const clang::Expr *, MaybePath> Known;
};

/// The operand of \p Call that the callee knows as \p Root.
clang::Expr *operandFor(const AccessPath &Root, clang::Stmt &Call);

} // namespace numatype

#endif
