// A local is built for whoever ends up with it.

#include "ast/Lambdas.h"
#include "ast/Layout.h"
#include "ast/Operands.h"
#include "flow/StdModel.h"
#include "own/Rule.h"

#include "clang/AST/StmtCXX.h"

namespace numatype {
using namespace clang;

Owners Rule::ofFate(const Fate &Where, const ValueDecl &Local, Stmt &Site) {
  if (Where.Level == Fate::Dropped && Where.IsReturned)
    return ofResult(Site);
  if (!Where.Keeper)
    return {};
  const AccessPath &Keeper = *Where.Keeper;
  if (!Keeper.readsMemory() || Body.isSettled(Where, &Local, Site))
    return ownersAt(Keeper, Site, Owner::Later);
  return Keeper.AfterLoad ? ownersAt(Keeper.beforeLoad(), Site) : Owners();
}

/// `auto* node = new Node; list.head = node;` allocates for `list`.
Owners Rule::ofLocal(const ValueDecl &Local, Stmt &Site) {
  if (Owners Found = ofLocalForElement(Local, Site); !Found.empty())
    return Found;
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

/// Whether memory may be added to a \p T. A mutex has pointers too.
static bool isWorthLending(QualType T) {
  const CXXRecordDecl *Class =
      T->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (Class &&
      (Class->isLambda() || (isStandardLibrary(*Class) && !ownsMemory(T) &&
                             !isNamed(*Class, {"array", "atomic"}))))
    return false;
  return !T->isReferenceType() && !T->isVariablyModifiedType() &&
         !T.isConstQualified() && holdsPointers(T);
}

VarDecl *Rule::lendable(const AccessPath &Object, const Stmt &Step) {
  // A parameter has no cleanup to end the loan, and a coroutine has no stack.
  if (!Object.isPlainLocal() || Object.isParameter() ||
      isa_and_nonnull<CoroutineBodyStmt>(Body.paths().Body.getBody()) ||
      !isWorthLending(Object.Root->getType()) ||
      !numaParts(Body.paths().Context, Object.Root->getType()).empty())
    return nullptr;
  // The threads of an OpenMP region know the locals of its function already.
  const Scopes::Position *At = Body.scopes().of(Step);
  if (!At || At->In.Outlined || !Body.scopes().canName(Object, *At))
    return nullptr;
  return dyn_cast<VarDecl>(const_cast<ValueDecl *>(Object.Root));
}

} // namespace numatype
