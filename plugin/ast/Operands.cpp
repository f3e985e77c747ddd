#include "ast/Operands.h"

#include "ast/Layout.h"

#include "clang/AST/Attr.h"

namespace numatype {
using namespace clang;

FunctionDecl *calleeOf(Stmt &S) {
  if (auto *Call = dyn_cast<CallExpr>(&S))
    return Call->getDirectCallee();
  if (auto *Construct = dyn_cast<CXXConstructExpr>(&S))
    return Construct->getConstructor();
  if (auto *Inherited = dyn_cast<CXXInheritedCtorInitExpr>(&S))
    return Inherited->getConstructor();
  if (auto *New = dyn_cast<CXXNewExpr>(&S))
    return New->getOperatorNew();
  return nullptr;
}

static const CXXMethodDecl *methodCalledBy(Stmt &S) {
  return isa<CallExpr>(S) ? dyn_cast_or_null<CXXMethodDecl>(calleeOf(S))
                          : nullptr;
}

static MemberExpr *memberNamedBy(Stmt &Call) {
  return dyn_cast<MemberExpr>(cast<CallExpr>(Call).getCallee()->IgnoreParens());
}

const CXXMethodDecl *dispatchedMethod(Stmt &S) {
  const CXXMethodDecl *Method = methodCalledBy(S);
  if (!Method || !Method->isVirtual() || Method->hasAttr<FinalAttr>() ||
      Method->getParent()->isEffectivelyFinal())
    return nullptr;
  const MemberExpr *Member = memberNamedBy(S);
  return Member && Member->hasQualifier() ? nullptr : Method;
}

static bool listsObjectFirst(Stmt &Call) {
  const CXXMethodDecl *Method = methodCalledBy(Call);
  return Method && (isa<CXXOperatorCallExpr>(Call) ||
                    Method->isExplicitObjectMemberFunction());
}

StmtRef receiverOf(Stmt &Call) {
  const CXXMethodDecl *Method = methodCalledBy(Call);
  if (!Method || Method->isStatic())
    return {};
  if (listsObjectFirst(Call))
    return StmtRef::ofChild(Call, cast<CallExpr>(Call).getArg(0));
  MemberExpr *Member = memberNamedBy(Call);
  return Member ? StmtRef::ofChild(*Member, Member->getBase()) : StmtRef();
}

ArrayRef<Expr *> argumentsOf(Stmt &S) {
  if (auto *Construct = dyn_cast<CXXConstructExpr>(&S))
    return {Construct->getArgs(), Construct->getNumArgs()};
  if (auto *Call = dyn_cast<CallExpr>(&S))
    return ArrayRef(Call->getArgs(), Call->getNumArgs())
        .drop_front(listsObjectFirst(S) ? 1 : 0);
  return {};
}

SmallVector<Expr *, 4> operandsOf(Stmt &Call) {
  SmallVector<Expr *, 4> Operands;
  if (Expr *Receiver = receiverOf(Call).expression())
    Operands.push_back(Receiver);
  llvm::append_range(Operands, argumentsOf(Call));
  return Operands;
}

bool isMakeOn(Stmt &S) { return !typeMadeOnNode(calleeOf(S)).isNull(); }

bool constructsInPlace(const CXXNewExpr &New) {
  return New.getNumPlacementArgs() != 0 &&
         isMutableObject(*New.getPlacementArg(0));
}

std::optional<Assignment> asAssignment(Stmt &S) {
  if (auto *Builtin = dyn_cast<BinaryOperator>(&S))
    if (Builtin->isAssignmentOp())
      return Assignment{Builtin->getLHS(), Builtin->getRHS(),
                        Builtin->isCompoundAssignmentOp()};
  if (auto *Overloaded = dyn_cast<CXXOperatorCallExpr>(&S))
    if (Overloaded->isAssignmentOp())
      return Assignment{Overloaded->getArg(0), Overloaded->getArg(1),
                        Overloaded->getOperator() != OO_Equal};
  return std::nullopt;
}

QualType objectType(const Expr &E) {
  if (E.isGLValue())
    return E.getType();
  return E.getType()->isPointerType() ? E.getType()->getPointeeType()
                                      : QualType();
}

bool isMutableObject(const Expr &E) {
  return !objectType(E).isNull() && !objectType(E).isConstQualified();
}

bool isTemporary(const Expr &E) {
  const Expr *Bare = E.IgnoreParens();
  if (const auto *Full = dyn_cast<ExprWithCleanups>(Bare))
    Bare = Full->getSubExpr()->IgnoreParens();
  while (Bare->isGLValue() && isa<ImplicitCastExpr>(Bare))
    Bare = cast<ImplicitCastExpr>(Bare)->getSubExpr()->IgnoreParens();
  return Bare->isPRValue() || isa<MaterializeTemporaryExpr>(Bare);
}

bool isMovedIn(const Expr &Operand) {
  return !Operand.isLValue() && ownsMemory(Operand.getType());
}

Expr &bareValue(Expr &E) {
  Expr *Bare = E.IgnoreParenCasts();
  while (auto *Bound = dyn_cast<CXXBindTemporaryExpr>(Bare))
    Bare = Bound->getSubExpr()->IgnoreParenCasts();
  return *Bare;
}

bool isBorrowedMember(Expr &Object) {
  Expr *E = Object.IgnoreParenImpCasts();
  if (auto *Element = dyn_cast<ArraySubscriptExpr>(E))
    E = Element->getBase()->IgnoreParenImpCasts();
  else if (auto *Element = dyn_cast<CXXOperatorCallExpr>(E);
           Element && Element->getOperator() == OO_Subscript)
    E = Element->getArg(0)->IgnoreParenImpCasts();
  const auto *Member = dyn_cast<MemberExpr>(E);
  const auto *Field =
      Member ? dyn_cast<FieldDecl>(Member->getMemberDecl()) : nullptr;
  return Field && isBorrowed(*Field);
}

} // namespace numatype
