#include "flow/MayFree.h"

#include "ast/NumaTypes.h"
#include "ast/Operands.h"
#include "ast/Unit.h"

#include "clang/AST/Attr.h"
#include "clang/AST/StmtCXX.h"
#include "clang/AST/StmtOpenMP.h"

namespace numatype {
using namespace clang;

static bool isDeclaredHarmless(const FunctionDecl &Function) {
  const OverloadedOperatorKind Operator = Function.getOverloadedOperator();
  const bool IsGlobalNew = (Operator == OO_New || Operator == OO_Array_New) &&
                           (Function.isReplaceableGlobalAllocationFunction() ||
                            Function.isReservedGlobalPlacementOperator());
  return IsGlobalNew || Function.isTrivial() || Function.isNoReturn() ||
         Function.hasAttr<ConstAttr>() || Function.hasAttr<PureAttr>() ||
         (Function.getBuiltinID() != 0 &&
          isNamed(Function, {"malloc", "calloc", "memcpy", "memmove", "memset",
                             "__builtin_memcpy", "__builtin_memmove",
                             "__builtin_memset", "__builtin_operator_new"}));
}

static bool runsCodeAtItsEnd(const VarDecl *Variable) {
  return Variable->getType().isDestructedType() ||
         Variable->hasAttr<CleanupAttr>();
}

bool MayFree::byCalling(const FunctionDecl &Function) {
  if (isDeclaredHarmless(Function))
    return false;
  FunctionDecl *Definition = definitionOf(Function);
  if (!Definition || Definition->isWeak() || isa<CXXDestructorDecl>(Function))
    return true;
  // A function that is reached again on the way is in a cycle.
  if (const auto [Known, IsNew] = ByFunction.try_emplace(Definition, true);
      !IsNew)
    return Known->second;
  bool Frees = llvm::any_of(Definition->parameters(), runsCodeAtItsEnd);
  forEachRoot(*Definition,
              [&](StmtRef Root) { Frees = Frees || within(*Root.Node); });
  return ByFunction[Definition] = Frees;
}

bool MayFree::within(Stmt &S) {
  bool Frees = at(S) || isa<CXXTryStmt, AsmStmt, OMPExecutableDirective>(S);
  forEachDeclared(
      S, [&](const VarDecl &Local) { Frees |= runsCodeAtItsEnd(&Local); });
  if (!defaultedExpression(S))
    forEachChild(S,
                 [&](StmtRef Child) { Frees = Frees || within(*Child.Node); });
  return Frees;
}

bool MayFree::at(Stmt &S) {
  if (isa<CallExpr, CXXConstructExpr, CXXInheritedCtorInitExpr, CXXNewExpr>(S))
    return !calleeOf(S) || dispatchedMethod(S) || byCalling(*calleeOf(S));
  if (Expr *Default = defaultedExpression(S))
    return within(*Default);
  if (const auto *Name = dyn_cast<DeclRefExpr>(&S)) {
    const auto *Variable = dyn_cast<VarDecl>(Name->getDecl());
    return Variable && Variable->getTLSKind() == VarDecl::TLS_Dynamic;
  }
  // A binding's `get` and a static's lock are not among the children.
  bool RunsHiddenCode = false;
  forEachDeclared(S, [&](const VarDecl &Declared) {
    RunsHiddenCode |=
        isa<DecompositionDecl>(Declared) || Declared.isStaticLocal();
  });
  return RunsHiddenCode ||
         (isa<Expr>(S) && cast<Expr>(S).getType()->isAtomicType()) ||
         isa<CXXDeleteExpr, CXXBindTemporaryExpr, AtomicExpr,
             CoroutineSuspendExpr, CXXTypeidExpr, StmtExpr>(S);
}

} // namespace numatype
