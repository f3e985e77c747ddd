// A local is built for whoever ends up with it.

#include "ast/Lambdas.h"
#include "ast/Operands.h"
#include "flow/StdModel.h"
#include "own/Rule.h"

namespace numatype {
using namespace clang;

Owners Rule::ofFate(const Fate &Where, const ValueDecl &Local, Stmt &Site) {
  if (Where.Level == Fate::Dropped && Where.IsReturned)
    return ofResult(Site);
  if (!Where.Keeper)
    return {};
  const AccessPath &Keeper = *Where.Keeper;
  if (!Keeper.readsMemory() || Body.isSettled(Where, Local, Site))
    return ownersAt(Keeper, Site, Owner::Later);
  return Keeper.AfterLoad ? ownersAt(Keeper.beforeLoad(), Site) : Owners();
}

/// `auto* node = new Node; list.head = node;` allocates for `list`.
Owners Rule::ofLocal(const ValueDecl &Local, Stmt &Site) {
  std::array Fates{Body.nearFate(Local, Site), Body.farFate(Local)};
  // A pointer into a local would only defer.
  if (Fates[1].IsViaLocal)
    std::swap(Fates[0], Fates[1]);
  for (const Fate &Where : Fates)
    if (Owners Found = ofFate(Where, Local, Site); !Found.empty())
      return Found;
  return {};
}

/// The objects that \p Operand lets its callee change.
static SmallVector<MaybePath, 2> changedThrough(Expr &Operand, Paths &Finder) {
  SmallVector<MaybePath, 2> Changed;
  for (Expr *Tied : tiedObjects(Operand))
    Changed.push_back(Finder.of(*Tied));
  const CXXRecordDecl *Class = Operand.getType()->getAsCXXRecordDecl();
  if (Class && Class->isLambda()) {
    if (isWrittenIn(*Class, Finder.Body))
      for (const LambdaCapture &Capture : Class->captures())
        if (Capture.getCaptureKind() == LCK_ByRef &&
            !Capture.getCapturedVar()->getType().isConstQualified())
          Changed.push_back(Finder.ofVariable(*Capture.getCapturedVar()));
  } else if (Class && accessedArgument(bareValue(Operand)) &&
             isTemporary(Operand)) {
    Changed.push_back(Finder.ofPointee(Operand));
  } else if (isMutableObject(Operand)) {
    Changed.push_back(Finder.of(Operand));
  }
  return Changed;
}

SmallVector<const ValueDecl *, 1> Rule::localsGrownBy(Stmt &S) {
  SmallVector<Expr *, 4> Operands = operandsOf(S);
  if (const std::optional<Assignment> Sides = asAssignment(S))
    Operands = {Sides->Left};
  SmallVector<const ValueDecl *, 1> Grown;
  for (Expr *Operand : Operands) {
    // What is moved from does not grow.
    if (Operand->isXValue() && !isTemporary(*Operand) &&
        Operand != receiverOf(S).Node)
      continue;
    for (const MaybePath &Path : changedThrough(*Operand, Body.paths()))
      if (Path && Path->Root && !Path->Node &&
          (Path->isPlainLocal() || Body.pointeeFate(*Path->Root).IsViaLocal))
        Grown.push_back(Path->Root);
  }
  return Grown;
}

/// `tail->next = new Node` may add to a dummy head, which is a local.
Owners Rule::ofGrown(const ValueDecl &Grown, Stmt &Site) {
  const Fate Pointee = Body.pointeeFate(Grown);
  return Pointee.IsViaLocal ? ofFate(Pointee, Grown, Site)
                            : ofLocal(Grown, Site);
}

} // namespace numatype
