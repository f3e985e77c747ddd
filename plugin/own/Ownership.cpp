#include "own/Ownership.h"

#include "analyse/Sinks.h"
#include "analyse/Transfers.h"
#include "ast/Layout.h"
#include "own/OwnerArgument.h"

#include "clang/AST/ExprCXX.h"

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

std::optional<Owner> ownerOfCreation(Expr &E) {
  // A default is shared by all its uses, so each use stands in for it.
  if (Expr *Default = defaultedExpression(E))
    return ownerOfCreation(*Default);
  if (const std::optional<NumaType> Numa = numaCreatedBy(E))
    return Place::onNode(Numa->Node);
  return std::nullopt;
}

std::optional<Owner> ownerOfInitialiser(const VarDecl &Variable) {
  const std::optional<NumaType> Numa = asNuma(Variable.getType());
  if (Numa && !Numa->ownsNothing())
    return Place::onNode(Numa->Node);
  // Only these are initialised in the middle of somebody else's work.
  if (Variable.isStaticLocal() || Variable.getTLSKind() != VarDecl::TLS_None)
    return Place::onNode(Ordinary);
  return std::nullopt;
}

/// Whether the callee may keep the memory that \p Argument comes with.
static bool isHandedOver(const Expr *Argument) {
  if (Argument->isLValue())
    return isTemporary(*Argument) && isPointerLike(Argument->getType());
  return holdsPointers(Argument->getType());
}

static void claimArguments(CallExpr &Call, const Owner &By, Claims &Found) {
  for (const Expr *Argument : parameterArguments(Call))
    if (isHandedOver(Argument))
      Found.push_back({StmtRef::ofChild(Call, Argument), By});
}

/// A receiver is evaluated before the arguments, so its address is never a
/// guess.
static std::optional<Owner> receiverAsOwner(const ASTContext &Context,
                                            StmtRef Receiver) {
  Expr &E = *Receiver.expression();
  if (const std::optional<Place> Known = placeOf(Context, E);
      Known && Known->Exact)
    return Known->isPlainLocal() ? std::nullopt : std::optional<Owner>(*Known);
  const std::optional<NumaType> Numa =
      asNuma(E.IgnoreParenImpCasts()->getType());
  if (objectType(E).isNull() || (E.isGLValue() && isTemporary(E)) ||
      (Numa && Numa->ownsNothing()))
    return std::nullopt;
  return ComputedObject{Receiver, ownOffset(Context, objectType(E))};
}

/// The value may run first, so the destination is looked at but not evaluated.
static void claimForStore(const ASTContext &Context, StmtRef Value,
                          Expr &Destination, Claims &Found) {
  if (!Value.Node || !isHandedOver(Value.expression()))
    return;
  const std::optional<Place> P = placeOf(Context, Destination);
  if (P && !P->isPlainLocal())
    Found.push_back({Value, *P});
}

static void claimForCall(const ASTContext &Context, CallExpr &Call,
                         Claims &Found) {
  const FunctionDecl &Callee = *Call.getDirectCallee();
  if (isOurs(&Callee, "make_on"))
    return claimArguments(
        Call, ComputedNode{StmtRef::ofChild(Call, Call.getArg(0))}, Found);
  const StmtRef Receiver = receiverOf(Call);
  // `Vector(items).swap(items)` stores its receiver.
  if (isNamed(Callee, {"swap"}) && parameterArguments(Call).size() == 1)
    claimForStore(Context, Receiver, *parameterArguments(Call).front(), Found);
  if (!Receiver.Node || cast<CXXMethodDecl>(Callee).isConst() ||
      llvm::none_of(parameterArguments(Call), isHandedOver) ||
      !ownerArgumentOf(Callee))
    return;
  if (const std::optional<Owner> By = receiverAsOwner(Context, Receiver))
    claimArguments(Call, *By, Found);
}

static void claimForNew(const ASTContext &Context, CXXNewExpr &New,
                        Claims &Found) {
  // Code generation takes an array's initialiser apart by its form.
  if (!New.hasInitializer() || New.isArray())
    return;
  const StmtRef Initialiser = StmtRef::ofChild(New, New.getInitializer());
  if (const std::optional<NumaType> Numa = numaBehind(New.getAllocatedType())) {
    if (Numa->ownsNothing())
      Found.push_back({Initialiser, OuterOwner()});
    return;
  }
  // Constructing in place is a store.
  if (New.getOperatorNew()->isReservedGlobalPlacementOperator())
    Found.push_back(
        {Initialiser,
         ComputedObject{StmtRef::ofChild(New, New.getPlacementArg(0)),
                        ownOffset(Context, New.getAllocatedType())}});
}

/// An exception belongs to no object, and is not worth a guard.
static void claimForThrow(CXXThrowExpr &Throw, Claims &Found) {
  if (const Expr *Thrown = Throw.getSubExpr())
    Found.push_back({StmtRef::ofChild(Throw, Thrown), CurrentNode()});
}

Claims claimsOnOperands(const ASTContext &Context, Stmt &S) {
  Claims Found;
  // A non-const method's arguments are its receiver's in any case.
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(calleeOf(S));
  if (!Method || Method->isStatic() || !ownerArgumentOf(*Method))
    for (const Sink &Passed : sinksAt(S))
      claimForStore(Context, StmtRef::ofChild(S, Passed.Kept), *Passed.Keeper,
                    Found);
  if (const std::optional<Assignment> Sides = asAssignment(S))
    claimForStore(Context, StmtRef::ofChild(S, Sides->Right), *Sides->Left,
                  Found);
  else if (auto *Call = dyn_cast<CallExpr>(&S); Call && Call->getDirectCallee())
    claimForCall(Context, *Call, Found);
  else if (auto *New = dyn_cast<CXXNewExpr>(&S))
    claimForNew(Context, *New, Found);
  else if (auto *Throw = dyn_cast<CXXThrowExpr>(&S))
    claimForThrow(*Throw, Found);
  return Found;
}

/// The root of \p C's owner, if that is known when a coroutine is called.
static std::optional<Place> rootAtCall(const ASTContext &Context,
                                       const Claim &C) {
  std::optional<Place> P;
  if (const auto *Known = std::get_if<Place>(&C.By))
    P = *Known;
  else if (const auto *Computed = std::get_if<ComputedObject>(&C.By))
    P = placeOf(Context, *Computed->Object.expression());
  if (!P || !P->Root || P->isPlainLocal())
    return std::nullopt;
  const auto *Name = dyn_cast<DeclRefExpr>(P->Root);
  const bool IsGiven = !Name || isa<ParmVarDecl>(Name->getDecl()) ||
                       Name->refersToEnclosingVariableOrCapture();
  return IsGiven ? std::optional(P->rootOnly()) : std::nullopt;
}

std::optional<Owner> ownerOfFrame(const FunctionDecl &Coroutine,
                                  ArrayRef<Claim> InBody) {
  if (ownerArgumentOf(Coroutine))
    return std::nullopt;
  std::optional<Place> Sole;
  for (const Claim &C : InBody)
    if (const auto Root = rootAtCall(Coroutine.getASTContext(), C)) {
      if (Sole && !Sole->hasSameRoot(*Root))
        return std::nullopt;
      Sole = Root;
    }
  return Sole;
}

static bool isScopeVariable(const Decl *D) {
  const auto *Variable = dyn_cast<VarDecl>(D);
  return Variable &&
         isOurs(Variable->getType().getNonReferenceType()->getAsCXXRecordDecl(),
                "scope");
}

bool opensScope(const Stmt &S) {
  const auto *Declarations = dyn_cast<DeclStmt>(S.stripLabelLikeStatements());
  return Declarations && llvm::any_of(Declarations->decls(), isScopeVariable);
}

} // namespace numatype
