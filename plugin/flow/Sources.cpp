#include "flow/Sources.h"

#include "ast/Layout.h"
#include "ast/Operands.h"
#include "flow/StdModel.h"

namespace numatype {
using namespace clang;

/// The elements of \p E, if it is a list.
static ArrayRef<Expr *> elementsOf(Expr &E) {
  if (auto *List = dyn_cast<InitListExpr>(&E))
    return List->inits();
  if (auto *List = dyn_cast<CXXParenListInitExpr>(&E))
    return List->getInitExprs();
  // These are copied, which shares only pointers.
  if (auto *Copied = dyn_cast<CXXStdInitializerListExpr>(&E)) {
    Expr &Array = bareValue(*Copied->getSubExpr());
    const QualType Element(Array.getType()->getBaseElementTypeUnsafe(), 0);
    if (isPointerLike(Element) || !Element.isDestructedType())
      return elementsOf(Array);
  }
  return {};
}

static Expr &withoutForwarding(Expr &E) {
  Expr *Forwarded = forwardedArgument(bareValue(E));
  return Forwarded ? withoutForwarding(*Forwarded) : bareValue(E);
}

static bool pointsToConst(const Expr &E) {
  return E.getType()->isPointerType() &&
         E.getType()->getPointeeType().isConstQualified();
}

/// What the value \p E is made of, as transfers to it.
static Transfers ingredientsOf(Expr &E, Paths &Body) {
  Transfers Parts;
  const auto Add = [&](Expr *Part, Transfer::Manner How) {
    if (Part)
      Parts.push_back({Part, How, Destination::result()});
  };
  if (auto *Choice = dyn_cast<ConditionalOperator>(&E)) {
    Add(Choice->getTrueExpr(), Transfer::Store);
    Add(Choice->getFalseExpr(), Transfer::Store);
  } else if (auto *Binary = dyn_cast<BinaryOperator>(&E)) {
    if (Binary->isCommaOp())
      Add(Binary->getRHS(), Transfer::Store);
  } else if (auto *New = dyn_cast<CXXNewExpr>(&E)) {
    if (!numaBehind(New->getAllocatedType()))
      Add(New->getInitializer(), Transfer::Embed);
  } else if (E.isPRValue()) {
    for (Expr *Part : elementsOf(E))
      Add(Part, Transfer::Embed);
    for (const Transfer &Part : transfersAt(E, Body))
      if (Part.To.IsResult && Part.Source != &E)
        Parts.push_back(Part);
  }
  return Parts;
}

static void trace(const Transfer &T, Paths &Body, Transfers &Found) {
  Expr &Value = *T.Source, &E = withoutForwarding(Value);
  const bool IsExisting = Value.isGLValue() && !isTemporary(Value);
  const bool IsValue = T.How == Transfer::Store || T.How == Transfer::Embed;
  if (!IsValue && (IsExisting || Value.isPRValue() || !T.takes()))
    return Found.push_back({IsExisting ? &E : &Value, T.How, T.To});
  if (IsExisting && isMovedIn(Value) && !isa<ConditionalOperator>(E))
    return Found.push_back({&E, Transfer::Move, T.To});

  const Transfer::Manner How = IsValue ? T.How : Transfer::Embed;
  for (const Transfer &Part : ingredientsOf(E, Body)) {
    Transfer Inner{Part.Source, Part.How == Transfer::Store ? How : Part.How,
                   T.To};
    Inner.To.IsGuess |= Part.To.IsGuess;
    withEnoughStack([&] { trace(Inner, Body, Found); });
  }
  const QualType Type = E.getType();
  const bool IsPointer = isPointerLike(Type) || Type->isArrayType();
  if (releasedPointer(E) ||
      isa<CXXConstructExpr, ConditionalOperator, InitListExpr>(E))
    return;
  const bool IsShared = IsPointer || (E.isGLValue() && holdsPointers(Type) &&
                                      !Type.isDestructedType());
  // A constructor may well copy what a pointer to const points to, or may not.
  if (IsShared && (How == Transfer::Store || !pointsToConst(Value)))
    Found.push_back({&E, How, T.To});
  else if (!T.To.IsResult &&
           (IsShared || (E.isGLValue() && copiesShareMemory(Type))))
    Found.push_back({&E, Transfer::Embed, Destination::anywhere()});
}

Transfers traced(const Transfer &Whole, Paths &Body) {
  Transfers Found;
  if (!Whole.To.Operand || !isBorrowedMember(*Whole.To.Operand))
    trace(Whole, Body, Found);
  return Found;
}

Transfers tracedAt(Stmt &S, Paths &Body) {
  Transfers Found;
  for (const Transfer &T : transfersAt(S, Body))
    if (!T.To.IsResult)
      llvm::append_range(Found, traced(T, Body));
  return Found;
}

} // namespace numatype
