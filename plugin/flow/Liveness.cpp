#include "flow/Liveness.h"

#include "ast/Operands.h"

#include "clang/AST/StmtCXX.h"

namespace numatype {
using namespace clang;

/// The object that \p S reads or writes.
static Expr *objectUsedBy(Stmt &S) {
  if (const auto *Cast = dyn_cast<ImplicitCastExpr>(&S))
    return Cast->getCastKind() == CK_LValueToRValue
               ? const_cast<Expr *>(Cast->getSubExpr())
               : nullptr;
  if (auto *Unary = dyn_cast<UnaryOperator>(&S))
    return Unary->isIncrementDecrementOp() ? Unary->getSubExpr() : nullptr;
  if (const std::optional<Assignment> Sides = asAssignment(S))
    return Sides->Left;
  // A smart pointer's `->` reads it. Any other method is at least called on it.
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(calleeOf(S));
  return Method && !Method->isExplicitObjectMemberFunction() &&
                 receiverOf(S).Node
             ? receiverOf(S).expression()->IgnoreParenBaseCasts()
             : nullptr;
}

void Liveness::gather(Stmt &S, bool IsSureToRun, Effects &Found) {
  if (Frees.at(S))
    Found.Frees.push_back(&S);
  if (Expr *Object = IsSureToRun ? objectUsedBy(S) : nullptr) {
    const MaybePath Path = Body.paths().of(*Object);
    if (Path && Path->Kind != AccessPath::NoRoot && Path->Exact &&
        !Path->AfterLoad)
      Found.Uses.insert(Path->Root);
  }
  const auto *Binary = dyn_cast<BinaryOperator>(&S);
  const FunctionDecl *Callee = calleeOf(S);
  // Some builtins do not evaluate their arguments.
  const bool Branches =
      (Callee && Callee->getBuiltinID() != 0) ||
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
    const Scopes::Position &Around = *Body.scopes().of(*Part);
    return !At.contains(Around) &&
           !(Around.contains(At) &&
             isa<CallExpr, CXXConstructExpr, CXXBindTemporaryExpr>(Part));
  });
}

bool Liveness::holdsAt(const AccessPath &Path, const Stmt &Site,
                       bool TrustsReferences) {
  const Scopes &Layout = Body.scopes();
  const auto IsInRegion = [&](const Stmt &S) {
    return Layout.of(S)->In.Outlined;
  };
  Stmt *Start = Layout.stepOf(Site);
  if (!Start || IsInRegion(Site) || mayFreeBefore(Site, *Start))
    return false;
  const auto Verdict = [](bool IsAlive) {
    return IsAlive ? ControlFlow::Stop : ControlFlow::Fail;
  };
  const Scopes::Position *Bound = Layout.of(Path.Root);
  const auto Judge = [&](Stmt *Step) {
    if (!Step || IsInRegion(*Step) || !effectsOf(*Step).Frees.empty())
      return ControlFlow::Fail;
    if (Bound && Step == Bound->Step)
      return Verdict(TrustsReferences);
    return effectsOf(*Step).Uses.contains(Path.Root) ? ControlFlow::Stop
                                                     : ControlFlow::Continue;
  };
  const bool IsGiven = Path.Kind == AccessPath::This ||
                       Path.Kind == AccessPath::CapturedCopy ||
                       (Path.isParameter() && TrustsReferences);
  // The graph has a coroutine's body before its first suspension.
  const bool IsCoroutine =
      isa_and_nonnull<CoroutineBodyStmt>(Body.paths().Body.getBody());
  return Body.controlFlow().walk(Start, ControlFlow::Backward,
                                 Verdict(IsGiven && !IsCoroutine), Judge);
}

} // namespace numatype
