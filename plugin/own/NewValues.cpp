// A new value belongs to whoever it is stored in, or passed to and kept by.

#include "ast/Elements.h"
#include "ast/Layout.h"
#include "ast/Operands.h"
#include "ast/OwnerArgument.h"
#include "flow/StdModel.h"
#include "flow/Transfers.h"
#include "own/Rule.h"

namespace numatype {
using namespace clang;

/// Whether the callee may keep the memory that \p Operand comes with.
static bool isHandedOver(const Expr &Operand) {
  if (!Operand.isLValue())
    return holdsPointers(Operand.getType());
  // An intrusive container takes `*new Node`.
  if (const auto *Unary =
          dyn_cast<UnaryOperator>(Operand.IgnoreParenImpCasts()))
    return Unary->getOpcode() == UO_Deref && isMutableObject(Operand) &&
           isa<CallExpr, CXXNewExpr>(Unary->getSubExpr()->IgnoreParenCasts());
  return isTemporary(Operand) && isPointerLike(Operand.getType());
}

/// \p Keeper, if \p Call computes its address before \p Value.
static StmtRef earlierObject(Expr &Keeper, const Stmt &Value, Stmt &Call) {
  const QualType T = objectType(Keeper);
  const std::optional<NumaType> Numa =
      asNuma(Keeper.IgnoreParenImpCasts()->getType());
  if (asAssignment(Call) || T.isNull() || isPointerLike(T) ||
      (Keeper.isGLValue() && isTemporary(Keeper)) ||
      (Numa && Numa->ownsNothing()))
    return {};
  const SmallVector<Expr *, 4> Order = operandsOf(Call);
  if (llvm::find(Order, &Keeper) >= llvm::find(Order, &Value))
    return {};
  const StmtRef Receiver = receiverOf(Call);
  return Receiver.Node == &Keeper ? Receiver : StmtRef::ofChild(Call, &Keeper);
}

/// `shards[i]->add(new Node)` allocates for the very receiver. In a store the
/// right side runs first, so the destination is looked at but not evaluated.
Owners Rule::ofKeeper(const Destination &To, StmtRef Value, Stmt &Call) {
  const bool IsAppended = elementAppendedBy(Call).has_value();
  const MaybePath Operand =
      To.Operand ? Body.paths().of(*To.Operand) : std::nullopt;
  if (To.Operand && !(Operand && Operand->Exact) && !IsAppended &&
      To.Operand != handleFollowedBy(Call))
    if (const StmtRef Earlier = earlierObject(*To.Operand, *Value.Node, Call);
        Earlier.Node)
      return {Owner::computedObject(
          Earlier, ownOffset(Body.paths().Context, objectType(*To.Operand)))};
  if (Owners Found = ofElement(To, Call, *Value.Node, Owner::AtOnce);
      !Found.empty())
    return Found;
  return ownersAt(To.Path, *Value.Node);
}

/// `attach(list, new Node)` allocates for `list`, if that is who keeps it. An
/// argument that nobody is seen to keep or return is a method's receiver's.
Owners Rule::ofOperand(StmtRef Value, Stmt &S, const Transfers &All) {
  bool IsReturned = false, IsKept = false;
  for (const Transfer &T : All) {
    if (T.Source != Value.Node)
      continue;
    (T.To.IsResult ? IsReturned : IsKept) = true;
    if (Owners Found = T.To.IsResult ? Owners() : ofKeeper(T.To, Value, S);
        !Found.empty())
      return Found;
  }
  Expr *Receiver = receiverOf(S).expression();
  if (const std::optional<Assignment> Sides = asAssignment(S))
    Receiver = Sides->Left;
  else if (!Receiver || (IsReturned && !IsKept) ||
           !isMutableObject(*Receiver) || !worksForReceiver(*calleeOf(S)))
    return {};
  return Receiver == Value.Node
             ? Owners()
             : ofKeeper({Receiver, Body.paths().of(*Receiver)}, Value, S);
}

/// `new (place) T(...)` is a store. A numa<U*> places only the pointer.
static Claims onInitialiser(CXXNewExpr &New, const ASTContext &Context) {
  // Code generation takes an array's initialiser apart by its form.
  if (!New.hasInitializer() || New.isArray())
    return {};
  const StmtRef Initialiser = StmtRef::ofChild(New, New.getInitializer());
  if (const std::optional<NumaType> Numa = numaBehind(New.getAllocatedType()))
    return Numa->ownsNothing() ? Claims{{Initialiser, {Owner::outer()}}}
                               : Claims();
  if (!constructsInPlace(New))
    return {};
  const StmtRef Place = StmtRef::ofChild(New, New.getPlacementArg(0));
  const int64_t Offset =
      New.getOperatorNew()->isReservedGlobalPlacementOperator()
          ? ownOffset(Context, New.getAllocatedType())
          : 0;
  return {{Initialiser, {Owner::computedObject(Place, Offset)}}};
}

/// The operands of \p S that allocate memory which \p S may keep.
static SmallVector<StmtRef, 4> newValuesAt(Stmt &S,
                                           const MayAllocate &Allocates) {
  SmallVector<StmtRef, 4> Values;
  const auto Consider = [&](StmtRef Operand) {
    if (Operand.expression() && isHandedOver(*Operand.expression()) &&
        Allocates.within(*Operand.Node))
      Values.push_back(Operand);
  };
  if (isa<CXXMemberCallExpr>(S))
    Consider(receiverOf(S));
  forEachChild(S, Consider);
  if (const auto Sides = asAssignment(S);
      Sides && !tiedObjects(*Sides->Left).empty())
    forEachChild(bareValue(*Sides->Right), Consider);
  return Values;
}

Claims Rule::onArguments(Expr &E) {
  const auto Values = newValuesAt(E, Body.paths().Callees.Allocates);
  if (Values.empty() || !ofCreation(E).empty())
    return {};
  Claims Found;
  if (isMakeOn(E)) {
    const StmtRef Number = StmtRef::ofChild(E, argumentsOf(E).front());
    for (const StmtRef Value : Values)
      Found.push_back({Value, {Owner::computedNode(Number)}});
    return Found;
  }
  const Transfers All = transfersAt(E, Body.paths());
  for (const StmtRef Value : Values)
    Found.push_back({Value, ofOperand(Value, E, All), /*YieldsToScope=*/true});
  return Found;
}

Claims Rule::onOperands(Stmt &S) {
  if (isa<CallExpr, CXXConstructExpr, LambdaExpr, AtomicExpr>(S) ||
      asAssignment(S))
    return onArguments(cast<Expr>(S));
  if (auto *New = dyn_cast<CXXNewExpr>(&S))
    return onInitialiser(*New, Body.paths().Context);
  // An exception belongs to no object, and is not worth a guard.
  if (auto *Throw = dyn_cast<CXXThrowExpr>(&S); Throw && Throw->getSubExpr())
    return {{StmtRef::ofChild(S, Throw->getSubExpr()), {Owner::currentNode()}}};
  if (auto *Return = dyn_cast<ReturnStmt>(&S); Return && Return->getRetValue())
    return {{StmtRef::ofChild(S, Return->getRetValue()),
             ofResult(*Return->getRetValue())}};
  return {};
}

/// `new Node(parent)` allocates for `parent`, if the node links itself in.
Owners Rule::ofSelfLinking(Expr &E) {
  auto *New = dyn_cast<CXXNewExpr>(&E);
  if (Expr *Construct = New ? New->getInitializer() : nullptr)
    for (const Transfer &T : transfersAt(*Construct, Body.paths()))
      if (T.Source == Construct && !T.To.IsResult)
        return ownersAt(T.To.Path, E);
  return {};
}

} // namespace numatype
