#include "own/Rule.h"

#include "ast/Layout.h"
#include "ast/Operands.h"
#include "ast/OwnerArgument.h"
#include "flow/StdModel.h"
#include "flow/Transfers.h"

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
  const MaybePath Operand =
      To.Operand ? Body.paths().of(*To.Operand) : std::nullopt;
  if (To.Operand && !(Operand && Operand->Exact) &&
      To.Operand != handleFollowedBy(Call))
    if (const StmtRef Earlier = earlierObject(*To.Operand, *Value.Node, Call);
        Earlier.Node)
      return {Owner::computedObject(
          Earlier, ownOffset(Body.paths().Context, objectType(*To.Operand)))};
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
  return {
      {Initialiser,
       {Owner::computedObject(StmtRef::ofChild(New, New.getPlacementArg(0)),
                              ownOffset(Context, New.getAllocatedType()))}}};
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

/// Whether \p Call may store into a local that the method goes on to use.
bool Rule::mayFillLocal(Stmt &Call) {
  if (!mayStore(Call, Body.paths()) ||
      isa_and_nonnull<ReturnStmt>(Body.scopes().stepOf(Call)))
    return false;
  return llvm::any_of(localsGrownBy(Call), [&](const ValueDecl *Local) {
    return !Body.farFate(*Local).IsReturned;
  });
}

bool Rule::mayFillOperand(Stmt &S) {
  const MayAllocate &Allocates = Body.paths().Callees.Allocates;
  if (!Allocates.within(S))
    return false;
  if (const auto Known = FillsOperand.find(&S); Known != FillsOperand.end())
    return Known->second;
  bool Fills =
      Allocates.at(S) &&
      (reachOf(S, Body.paths()) == Summary::InOperands || mayFillLocal(S));
  forEachChild(
      S, [&](StmtRef Child) { Fills = Fills || mayFillOperand(*Child.Node); });
  return FillsOperand[&S] = Fills;
}

/// `return new Node;` allocates for the caller. `return insert(root, key);` may
/// also allocate for the tree, and a node that is kept matters more.
Owners Rule::ofResult(Stmt &Site) {
  return resultIsCallers(Body.paths().Body) && !mayFillOperand(Site)
             ? Owners{Owner::caller()}
             : Owners();
}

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

Owners Rule::ofSelfLinking(Expr &E) {
  auto *New = dyn_cast<CXXNewExpr>(&E);
  if (Expr *Construct = New ? New->getInitializer() : nullptr)
    for (const Transfer &T : transfersAt(*Construct, Body.paths()))
      if (T.Source == Construct && !T.To.IsResult)
        return ownersAt(T.To.Path, E);
  return {};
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
