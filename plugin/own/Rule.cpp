#include "own/Rule.h"

#include "ast/NumaTypes.h"
#include "ast/Operands.h"
#include "ast/OwnerArgument.h"
#include "ast/Signatures.h"

namespace numatype {
using namespace clang;

static std::optional<NumaType> numaCreatedBy(Expr &E) {
  if (const auto *New = dyn_cast<CXXNewExpr>(&E))
    return numaBehind(New->getAllocatedType());
  if (isa<CXXConstructExpr>(E)) {
    const std::optional<NumaType> Numa = asNuma(E.getType());
    return Numa && !Numa->ownsNothing() ? Numa : std::nullopt;
  }
  const FunctionDecl *Callee = calleeOf(E);
  return Callee ? numaMadeBy(*Callee) : std::nullopt;
}

/// `new numa<Tree, 2>(std::string(...))` allocates on node 2.
Owners Rule::ofCreation(Expr &E) {
  // A default is shared by all its uses, so each use stands in for it.
  if (Expr *Default = defaultedExpression(E))
    return ofCreation(*Default);
  const std::optional<NumaType> Numa = numaCreatedBy(E);
  return Numa ? Owners{Owner::node(Numa->Node)} : Owners();
}

Owners Rule::ofInitialiser(const VarDecl &Variable) {
  const std::optional<NumaType> Numa = asNuma(Variable.getType());
  if (Numa && !Numa->ownsNothing())
    return {Owner::node(Numa->Node)};
  // Only these are initialised in the middle of somebody else's work.
  if (Variable.isStaticLocal() || Variable.getTLSKind() != VarDecl::TLS_None)
    return {Owner::node(Ordinary)};
  return {};
}

Owners Rule::ownersAt(const MaybePath &Path, Stmt &Site, Owner::Use When) {
  return Path ? Owner::at(*Path, Site, When, Body, Alive) : Owners();
}

/// `match(text, pattern)`, as `RE2::PartialMatch` is written. No label can say
/// so, since the function is not known.
Owners Rule::ofIndirectCall(Expr &E) {
  auto *Call = dyn_cast<CallExpr>(&E);
  if (!Call || Call->getDirectCallee() ||
      !Call->getCallee()->getType()->isFunctionPointerType())
    return {};
  const auto &Signature =
      *Call->getCallee()->getType()->getPointeeType()->castAs<FunctionType>();
  const std::optional<unsigned> Index = constHandleGrownBy(Signature);
  return Index ? ownersAt(Body.paths().of(*Call->getArg(*Index)), E) : Owners();
}

Owners Rule::ofFrame(Stmt &Site, ArrayRef<Claim> InBody) {
  if (worksForReceiver(Body.paths().Body))
    return {};
  MaybePath Sole;
  for (const Claim &C : InBody) {
    const Owner &Inner = C.By.back();
    Expr *Computed = Inner.computed().expression();
    const MaybePath Path = Computed ? Body.paths().of(*Computed) : Inner.path();
    if (!Path || Path->Kind == AccessPath::NoRoot || Path->isPlainLocal() ||
        !Body.scopes().of(*C.Code.Node) ||
        !(Path->isParameter() || Path->isCapture() || !Path->Root))
      continue;
    Sole = commonPath(Sole ? Sole : Path, Path);
    if (!Sole)
      return {};
  }
  return ownersAt(Sole, Site, Owner::Later);
}

} // namespace numatype
