#include "flow/Liveness.h"

#include "ast/Operands.h"
#include "flow/StdModel.h"

#include "clang/AST/StmtCXX.h"

namespace numatype {
using namespace clang;

bool isAliveOnEntry(const AccessPath &Path) {
  return Path.Kind == AccessPath::This ||
         Path.Kind == AccessPath::CapturedCopy || Path.isParameter();
}

static bool callMayFree(Stmt &Call) {
  const FunctionDecl *Callee = calleeOf(Call);
  if (isa<CXXNewExpr>(Call))
    return !Callee->isReplaceableGlobalAllocationFunction() &&
           !Callee->isReservedGlobalPlacementOperator();
  return !Callee || !(Callee->isTrivial() || onlyReadsHandle(Call) ||
                      forwardedArgument(cast<Expr>(Call)));
}

/// An atomic operation or a suspension may let another thread do the freeing.
static bool mayFree(Stmt &S) {
  if (isa<CallExpr, CXXConstructExpr, CXXNewExpr>(S))
    return callMayFree(S);
  if (const auto *Name = dyn_cast<DeclRefExpr>(&S)) {
    const auto *Variable = dyn_cast<VarDecl>(Name->getDecl());
    return Variable && Variable->getTLSKind() == VarDecl::TLS_Dynamic;
  }
  bool RunsHiddenCode = false;
  forEachDeclared(S, [&](const VarDecl &Declared) {
    RunsHiddenCode |= Declared.isImplicit() || Declared.isStaticLocal();
  });
  return RunsHiddenCode || defaultedExpression(S) ||
         (isa<Expr>(S) && cast<Expr>(S).getType()->isAtomicType()) ||
         isa<CXXDeleteExpr, CXXThrowExpr, CXXBindTemporaryExpr, AtomicExpr,
             CXXInheritedCtorInitExpr, CoroutineSuspendExpr, CXXTypeidExpr,
             StmtExpr>(S);
}

/// The object that \p S reads or writes.
static Expr *objectUsedBy(Stmt &S) {
  if (const auto *Cast = dyn_cast<ImplicitCastExpr>(&S))
    return Cast->getCastKind() == CK_LValueToRValue
               ? const_cast<Expr *>(Cast->getSubExpr())
               : nullptr;
  if (const std::optional<Assignment> Sides = asAssignment(S))
    return Sides->Left;
  return isa<CallExpr>(S) && onlyReadsHandle(S) ? handleFollowedBy(S) : nullptr;
}

void Liveness::gather(Stmt &S, bool IsSureToRun, Effects &Found) {
  if (mayFree(S))
    Found.Frees.push_back(&S);
  if (Expr *Object = IsSureToRun ? objectUsedBy(S) : nullptr) {
    const MaybePath Path = Body.paths().of(*Object);
    if (Path && Path->Kind != AccessPath::NoRoot && Path->Exact &&
        !Path->AfterLoad)
      Found.Uses.insert(Path->Root);
  }
  const auto *Binary = dyn_cast<BinaryOperator>(&S);
  const bool Branches =
      isa<AbstractConditionalOperator, ChooseExpr, GenericSelectionExpr>(S) ||
      (Binary && Binary->isLogicalOp());
  if (!defaultedExpression(S))
    forEachChild(S, [&](StmtRef Child) {
      gather(*Child.Node, IsSureToRun && !Branches, Found);
    });
}

const Liveness::Effects &Liveness::effectsOf(Stmt &Step) {
  const auto [Entry, IsNew] = ByStep.try_emplace(&Step);
  if (IsNew)
    gather(Step, /*IsSureToRun=*/true, Entry->second);
  return Entry->second;
}

/// Of the order within a step, only this much is certain: what is inside the
/// site comes after its beginning, and so does a call that it is an operand of.
bool Liveness::mayFreeBefore(const Stmt &Site, Stmt &Step) {
  const Scopes::Position &At = *Body.scopes().of(Site);
  return llvm::any_of(effectsOf(Step).Frees, [&](const Stmt *Part) {
    const Scopes::Position &Frees = *Body.scopes().of(*Part);
    return !At.contains(Frees) &&
           !(Frees.contains(At) &&
             isa<CallExpr, CXXConstructExpr, CXXBindTemporaryExpr>(Part));
  });
}

bool Liveness::holdsAt(const AccessPath &Path, const Stmt &Site) {
  const Scopes &Layout = Body.scopes();
  const auto IsInRegion = [&](const Stmt &S) {
    return Layout.of(S)->In.Outlined;
  };
  Stmt *Start = Layout.stepOf(Site);
  if (!Start || IsInRegion(Site) || mayFreeBefore(Site, *Start))
    return false;
  const Scopes::Position *Bound = Layout.of(Path.Root);
  const auto Judge = [&](Stmt *Step) {
    if (!Step || IsInRegion(*Step) || (Bound && Step == Bound->Step) ||
        !effectsOf(*Step).Frees.empty())
      return ControlFlow::Fail;
    return effectsOf(*Step).Uses.contains(Path.Root) ? ControlFlow::Stop
                                                     : ControlFlow::Continue;
  };
  // The graph has a coroutine's body before its first suspension.
  const bool HoldsOnEntry =
      isAliveOnEntry(Path) &&
      !isa_and_nonnull<CoroutineBodyStmt>(Body.paths().Body.getBody());
  return Body.controlFlow().walk(
      Start, ControlFlow::Backward,
      HoldsOnEntry ? ControlFlow::Stop : ControlFlow::Fail, Judge);
}

} // namespace numatype
