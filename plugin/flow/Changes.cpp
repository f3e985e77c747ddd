#include "flow/Changes.h"

#include "ast/Lambdas.h"
#include "ast/Layout.h"
#include "ast/Operands.h"
#include "flow/StdModel.h"

namespace numatype {
using namespace clang;

static constexpr int64_t AnyOffset = -1;

void Changes::record(const MaybePath &Pointer, Stmt &At, Expr *Value) {
  if (!Pointer || Pointer->Kind == AccessPath::NoRoot || Pointer->AfterLoad)
    return;
  AccessPath Untyped = *Pointer;
  Untyped.Node.reset();
  const int64_t Offset = Pointer->Exact ? Pointer->Offset : AnyOffset;
  History &Changed =
      Histories.insert({{Pointer->Root, Offset}, {Untyped}}).first->second;
  Changed.At.push_back(&At);
  Changed.IsOnlyRenewed &= Value && isFreshOrNull(*Value);
}

void Changes::recordObject(Expr &Object, Stmt &At, Expr *Value, Paths &Body) {
  const QualType T = Object.getType();
  if (!Object.isLValue() || T.isConstQualified())
    return;
  if (T->isIntegralOrEnumerationType())
    return record(Body.of(Object), At, nullptr);
  if (!isPointerLike(T))
    return;
  const MaybePath Pointer =
      shifted(Body.of(Object), firstPointerOffset(Body.Context, T).value_or(0));
  const MaybePath New =
      Value && Pointer ? Body.ofPointee(*Value) : std::nullopt;
  const bool MovesAlong = New && New->hasSameRoot(*Pointer) && New->AfterLoad &&
                          New->Offset == Pointer->Offset;
  if (!MovesAlong)
    record(Pointer, At, Value);
}

void Changes::recordCallee(const Summary *Callee, Stmt &Call, Paths &Body) {
  if (Callee)
    for (const AccessPath &Pointer : Callee->Changed)
      if (!isa<CXXConstructExpr>(Call) || Pointer.Kind != AccessPath::This)
        record(Body.atCall(Pointer, Call), Call, nullptr);
}

static bool stepsIterator(const Stmt &S) {
  const auto *Call = dyn_cast<CXXOperatorCallExpr>(&S);
  return Call && llvm::is_contained(
                     {OO_PlusPlus, OO_MinusMinus, OO_PlusEqual, OO_MinusEqual},
                     Call->getOperator());
}

void Changes::record(Stmt &S, Paths &Body) {
  if (auto *Unary = dyn_cast<UnaryOperator>(&S)) {
    if (Unary->getOpcode() == UO_AddrOf || !Unary->getType()->isPointerType())
      if (Unary->getOpcode() != UO_Deref)
        recordObject(*Unary->getSubExpr(), S, nullptr, Body);
  } else if (auto *Store = dyn_cast<BinaryOperator>(&S)) {
    if (Store->getOpcode() == BO_Assign ||
        (Store->isAssignmentOp() && !Store->getType()->isPointerType()))
      recordObject(*Store->getLHS(), S, Store->getRHS(), Body);
  } else if (auto *Lambda = dyn_cast<LambdaExpr>(&S)) {
    for (const FunctionDecl *Operator : callOperatorsOf(*Lambda))
      recordCallee(Body.Callees.of(*Operator), S, Body);
  } else if (isa<CallExpr, CXXConstructExpr>(S) && !stepsIterator(S) &&
             !forwardedArgument(cast<Expr>(S))) {
    Expr *Receiver = receiverOf(S).expression();
    const SmallVector<Expr *, 4> All = operandsOf(S);
    for (Expr *Operand : All)
      recordObject(*Operand, S,
                   Operand == Receiver && All.size() == 2 ? All[1] : nullptr,
                   Body);
    const Summary *Callee = Body.Callees.ofCallee(S);
    recordCallee(Callee, S, Body);
    if (!Callee && Receiver && isMutableObject(*Receiver) &&
        !isStandardLibrary(*calleeOf(S)))
      record(roughly(Body.of(*Receiver)), S, nullptr);
  }
}

const Changes::History *Changes::of(const AccessPath &Path) const {
  const auto *Found = Histories.find({Path.Root, Path.Offset});
  return Found == Histories.end() ? nullptr : &Found->second;
}

bool Changes::mayInclude(const AccessPath &Path) const {
  return of(Path) || Histories.contains({Path.Root, AnyOffset});
}

SmallVector<AccessPath, 1> Changes::inOperands() const {
  constexpr size_t Most = 16;
  SmallVector<AccessPath, 1> Seen;
  for (const auto &[Key, Changed] : Histories) {
    const AccessPath &Pointer = Changed.Pointer;
    const bool IsShared =
        !Pointer.Root || Pointer.Kind == AccessPath::CapturedReference ||
        (Pointer.Kind == AccessPath::Reference && Pointer.isParameter());
    const AccessPath Entry = Seen.size() < Most ? Pointer : *roughly(Pointer);
    const auto Covers = [&](const AccessPath &Old) {
      return !Entry.Exact && !Old.Exact && Old.hasSameRoot(Entry);
    };
    if (IsShared && llvm::none_of(Seen, Covers))
      Seen.push_back(Entry);
  }
  return Seen;
}

} // namespace numatype
