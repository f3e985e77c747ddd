#include "flow/Changes.h"

#include "ast/Lambdas.h"
#include "ast/Layout.h"
#include "ast/Operands.h"
#include "flow/StdModel.h"

namespace numatype {
using namespace clang;

static constexpr int64_t AnyOffset = -1;

Changes::History *Changes::record(const MaybePath &Pointer, Stmt &At) {
  if (!Pointer || Pointer->Kind == AccessPath::NoRoot || Pointer->AfterLoad)
    return nullptr;
  AccessPath Untyped = *Pointer;
  Untyped.Node.reset();
  const int64_t Offset = Pointer->Exact ? Pointer->Offset : AnyOffset;
  History &Changed =
      Histories.insert({{Pointer->Root, Offset}, {Untyped}}).first->second;
  Changed.At.push_back(&At);
  return &Changed;
}

Changes::History *Changes::recordObject(Expr &Object, Stmt &At, Expr *Value,
                                        Paths &Body) {
  const QualType T = Object.getType();
  const bool IsNumber = T->isIntegralOrEnumerationType();
  if (!Object.isLValue() || T.isConstQualified() ||
      !(IsNumber || isPointerLike(T)))
    return nullptr;
  const MaybePath Changed =
      shifted(Body.of(Object), firstPointerOffset(Body.Context, T).value_or(0));
  // An element of an array is never taken for a node's number.
  if (!Changed || (IsNumber && !Changed->Exact))
    return nullptr;
  const MaybePath New =
      Value && !IsNumber ? Body.ofPointee(*Value) : std::nullopt;
  const bool MovesAlong = New && New->hasSameRoot(*Changed) && New->AfterLoad &&
                          New->Offset == Changed->Offset;
  return MovesAlong ? nullptr : record(Changed, At);
}

void Changes::recordAlias(Expr &Object, Stmt &At, Paths &Body) {
  if (History *Changed = recordObject(Object, At, nullptr, Body))
    Changed->IsAliased = true;
}

void Changes::recordCallee(const Summary *Callee, Stmt &Call, Paths &Body) {
  if (Callee)
    for (const AccessPath &Pointer : Callee->Changed)
      if (!isa<CXXConstructExpr>(Call) || Pointer.Kind != AccessPath::This)
        record(Body.atCall(Pointer, Call), Call);
}

static bool stepsIterator(const Stmt &S) {
  const auto *Call = dyn_cast<CXXOperatorCallExpr>(&S);
  return Call && llvm::is_contained(
                     {OO_PlusPlus, OO_MinusMinus, OO_PlusEqual, OO_MinusEqual},
                     Call->getOperator());
}

void Changes::recordCall(Expr &Call, Paths &Body) {
  if (stepsIterator(Call) || forwardedArgument(Call))
    return;
  const std::optional<Assignment> Sides = asAssignment(Call);
  for (Expr *Operand : operandsOf(Call))
    recordObject(*Operand, Call,
                 Sides && Operand == Sides->Left ? Sides->Right : nullptr,
                 Body);
  const Summary *Callee = Body.Callees.ofCallee(Call);
  recordCallee(Callee, Call, Body);
  Expr *Receiver = receiverOf(Call).expression();
  if (!Callee && Receiver && isMutableObject(*Receiver) &&
      !isStandardLibrary(*calleeOf(Call)))
    record(roughly(Body.of(*Receiver)), Call);
}

void Changes::record(Stmt &S, Paths &Body) {
  if (auto *Unary = dyn_cast<UnaryOperator>(&S)) {
    if (Unary->getOpcode() == UO_AddrOf)
      recordAlias(*Unary->getSubExpr(), S, Body);
    else if (Unary->isIncrementDecrementOp() &&
             !Unary->getType()->isPointerType())
      recordObject(*Unary->getSubExpr(), S, nullptr, Body);
  } else if (auto *Store = dyn_cast<BinaryOperator>(&S)) {
    if (Store->getOpcode() == BO_Assign ||
        (Store->isAssignmentOp() && !Store->getType()->isPointerType()))
      recordObject(*Store->getLHS(), S, Store->getRHS(), Body);
  } else if (auto *Lambda = dyn_cast<LambdaExpr>(&S)) {
    for (const FunctionDecl *Operator : callOperatorsOf(*Lambda))
      recordCallee(Body.Callees.of(*Operator), S, Body);
  } else if (isa<CallExpr, CXXConstructExpr>(S)) {
    recordCall(cast<Expr>(S), Body);
  }
  forEachDeclared(S, [&](VarDecl &Declared) {
    if (Declared.getType()->isLValueReferenceType() && Declared.hasInit())
      recordAlias(*Declared.getInit(), S, Body);
  });
}

const Changes::History *Changes::of(const AccessPath &Path) const {
  const auto *Found = Histories.find({Path.Root, Path.Offset});
  return Found == Histories.end() ? nullptr : &Found->second;
}

const Changes::History *Changes::unknownIn(const AccessPath &Path) const {
  return of({Path.Kind, Path.Root, AnyOffset});
}

SmallVector<AccessPath, 1> Changes::inOperands() const {
  constexpr size_t Most = 16;
  SmallVector<AccessPath, 1> Seen;
  for (const auto &[Key, Changed] : Histories) {
    const AccessPath &Pointer = Changed.Pointer;
    const bool IsShared =
        !Pointer.Root || Pointer.Kind == AccessPath::Static ||
        Pointer.Kind == AccessPath::CapturedReference ||
        (Pointer.Kind == AccessPath::Reference && Pointer.isParameter());
    if (Pointer.Kind == AccessPath::Static && Seen.size() >= Most)
      continue;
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
