// All the surgery: the only code that builds expressions or changes a body.

#ifndef NUMATYPE_PLUGIN_MARK_MARKBUILDER_H
#define NUMATYPE_PLUGIN_MARK_MARKBUILDER_H

#include "own/Plan.h"

namespace numatype {

class MarkBuilder {
public:
  explicit MarkBuilder(clang::ASTContext &Context);

  /// Wraps the claimed code in a region. Its type, value category, order of
  /// evaluation and constant value all stay as they were.
  void mark(const Claim &Claimed);

  /// Lends the local before its step, outside all the step's regions.
  void mark(const Loan &Lent);

  /// Has \p Local call marks::Untrack however its scope ends.
  void untrackAtExit(clang::VarDecl &Local);

private:
  using Expr = clang::Expr;
  using Arguments = llvm::SmallVector<Expr *, 4>;

  void mark(StmtRef Code, const Owner &By);
  Arguments describe(const Owner &By);
  Expr *offsetOfElement(const Owner &By);
  Expr *workOut(Expr &Index);
  Expr *combine(Expr *Left, clang::BinaryOperatorKind How, Expr *Right);
  Expr *rootOf(const Owner &By);
  int64_t note(StmtRef Value, int64_t Offset);
  void wrap(StmtRef Code, llvm::function_ref<Expr *(Expr *)> Wrapper);

  clang::FunctionDecl *declare(llvm::StringRef Name, clang::QualType Result,
                               llvm::ArrayRef<clang::QualType> Parameters);
  clang::FunctionDecl *withConstantValue(clang::FunctionDecl *Function,
                                         Expr *Value);
  Expr *call(clang::FunctionDecl *Function, llvm::ArrayRef<Expr *> Operands);
  Expr *atRunTimeOnly(Expr *Pointer);
  Expr *convert(Expr *E, clang::QualType To, clang::CastKind Kind);
  Expr *addressOf(Expr *Object);
  Expr *null();
  template <class Number> Expr *number(Number Value);
  clang::OpaqueValueExpr *bind(Expr *E);

  clang::ASTContext &Context;
  clang::DeclContext *ExternC;
  clang::FunctionDecl *Begin, *End, *Note, *Untrack, *Lend, *Reclaim,
      *IsConstantEvaluated;
  /// Where debug information puts what is being built.
  clang::SourceLocation Location;
  llvm::DenseMap<StmtRef::Holder, int64_t> Notes;
};

} // namespace numatype

#endif
