#include "analyse/Accessors.h"

#include "ast/Layout.h"
#include "ast/Unit.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"

namespace numatype {
using namespace clang;

static const FunctionDecl *standardCallee(const CallExpr *Call) {
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  return Callee && Call->getNumArgs() != 0 && Callee->isInStdNamespace()
             ? Callee
             : nullptr;
}

Expr *forwardedArgument(Expr &E) {
  auto *Call = dyn_cast<CallExpr>(&E);
  const FunctionDecl *Callee = standardCallee(Call);
  const bool Forwards =
      Callee && Call->getNumArgs() == 1 &&
      isNamed(*Callee, {"move", "forward", "move_if_noexcept", "as_const"});
  return Forwards ? Call->getArg(0) : nullptr;
}

Expr *accessedArgument(CallExpr &Call) {
  const FunctionDecl *Callee = standardCallee(&Call);
  const bool Accesses =
      Callee && isNamed(*Callee, {"get", "get_if", "any_cast", "addressof",
                                  "launder", "data", "begin", "end", "rbegin",
                                  "next", "prev", "find", "find_if",
                                  "lower_bound", "min_element", "max_element"});
  return Accesses ? Call.getArg(0) : nullptr;
}

/// What a body returns, if it does nothing else but declare variables.
static const Expr *soleResultOf(const FunctionDecl &Function) {
  const auto *Body = dyn_cast_or_null<CompoundStmt>(Function.getBody());
  if (!Body || Body->body_empty() ||
      !llvm::all_of(llvm::drop_end(Body->body()), llvm::IsaPred<DeclStmt>))
    return nullptr;
  const auto *Return = dyn_cast<ReturnStmt>(Body->body_back());
  return Return ? Return->getRetValue() : nullptr;
}

/// A pointer may be set to anything, but a singleton's is set only once.
static bool isOrMakesOrdinaryObject(const VarDecl &Static) {
  if (!isPointerLike(Static.getType()))
    return !Static.getType()->isReferenceType();
  const auto *New = dyn_cast_or_null<CXXNewExpr>(
      Static.getInit() ? Static.getInit()->IgnoreImplicit() : nullptr);
  return New && Static.isStaticLocal() && !numaBehind(New->getAllocatedType());
}

const VarDecl *staticReturnedBy(CallExpr &Call) {
  const FunctionDecl *Callee = Call.getDirectCallee();
  const FunctionDecl *Definition = Callee && !Callee->isCXXInstanceMember()
                                       ? definitionOf(*Callee)
                                       : nullptr;
  const Expr *Result = Definition ? soleResultOf(*Definition) : nullptr;
  if (!Result || !(Call.isGLValue() || Call.getType()->isPointerType()))
    return nullptr;
  if (const auto *Unary =
          dyn_cast<UnaryOperator>(Result->IgnoreParenImpCasts()))
    Result = Unary->getSubExpr();
  const auto *Name = dyn_cast<DeclRefExpr>(Result->IgnoreParenImpCasts());
  const auto *Static = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
  return Static && Static->hasGlobalStorage() &&
                 isOrMakesOrdinaryObject(*Static)
             ? Static
             : nullptr;
}

/// A handle's accessors are const, and it copies like a pointer.
static bool isHandleAccess(const CXXMethodDecl &Method, QualType T) {
  const CXXRecordDecl &Class = *Method.getParent();
  if (Class.isInStdNamespace() &&
      isNamed(Class, {"insert_iterator", "back_insert_iterator",
                      "front_insert_iterator", "weak_ptr"}))
    return true;
  return Method.isConst() && (isPointerLike(T) || T.isTriviallyCopyableType(
                                                      Method.getASTContext()));
}

Expr *handleFollowedBy(CallExpr &Call, Expr &Receiver) {
  const auto &Method = *cast<CXXMethodDecl>(Call.getDirectCallee());
  if (!Receiver.isGLValue() || !isHandleAccess(Method, Receiver.getType()))
    return nullptr;
  // The accessors may be in an empty base, as those of std::shared_ptr are.
  return Method.getParent()->isEmpty() ? Receiver.IgnoreParenBaseCasts()
                                       : &Receiver;
}

CallExpr *callThatMade(Expr &Handle) {
  Expr *E = Handle.IgnoreParens()->IgnoreImplicit();
  if (auto *Member = dyn_cast<MemberExpr>(E); Member && !Member->isArrow())
    return callThatMade(*Member->getBase());
  return E->isPRValue() ? dyn_cast<CallExpr>(E) : nullptr;
}

} // namespace numatype
