#include "flow/Transfers.h"

#include "ast/Lambdas.h"
#include "ast/Layout.h"
#include "ast/Operands.h"
#include "ast/OwnerArgument.h"
#include "flow/StdModel.h"

namespace numatype {
using namespace clang;

/// An operand that is given by value or as an rvalue is traced to its parts.
/// One that is given by reference is taken from, unless it is only a pointer.
static Transfer::Manner mannerOf(const Summary::Operand &Given,
                                 const Expr &Operand) {
  if (Given.IsAddress)
    return Transfer::Address;
  const bool IsShared =
      Operand.isLValue() || Given.Root.Kind == AccessPath::This;
  return IsShared && isMutableObject(Operand) &&
                 ownsMemory(objectType(Operand)) &&
                 !isPointerLike(objectType(Operand))
             ? Transfer::Move
             : Transfer::Embed;
}

static Destination keeperAt(Stmt &Call, const Fate &Where, Paths &Body) {
  Destination To;
  To.IsGuess = Where.Level != Fate::Kept;
  if (!Where.Keeper)
    return To;
  To.IsResult =
      isa<CXXConstructExpr>(Call) && Where.Keeper->Kind == AccessPath::This;
  To.Operand = operandFor(*Where.Keeper, Call);
  To.Path = Body.atCall(*Where.Keeper, Call);
  if (To.Path)
    To.Path->Inferred = true;
  return To;
}

static void addSummarised(Stmt &Call, const Summary &Callee, Paths &Body,
                          Transfers &Found) {
  for (const Summary::Operand &Given : Callee.Operands) {
    // `new Node(parent)` may link itself in.
    const bool IsConstructed = isa<CXXConstructExpr>(Call) && Given.IsAddress &&
                               Given.Root.Kind == AccessPath::This;
    Expr *Operand =
        IsConstructed ? cast<Expr>(&Call) : operandFor(Given.Root, Call);
    if (!Operand)
      continue;
    const Transfer::Manner How = mannerOf(Given, *Operand);
    if (Given.Where.Level != Fate::Dropped)
      Found.push_back({Operand, How, keeperAt(Call, Given.Where, Body)});
    if (Given.Where.IsReturned && !isa<LambdaExpr>(Call))
      Found.push_back({Operand, How, Destination::result()});
  }
}

/// The likeliest keeper of an argument, by the callee's declaration alone.
static std::optional<Destination> likelyKeeper(Stmt &Call, Paths &Body) {
  const FunctionDecl &Callee = *calleeOf(Call);
  const std::optional<OwnerArgument> Changed = ownerArgumentOf(Callee);
  const bool ChangesReceiver = Changed && receiverOf(Call).Node;
  if (isa<CXXConstructExpr>(Call) ||
      (!ChangesReceiver && ownsMemory(Callee.getReturnType())))
    return Destination::result();
  const SmallVector<Expr *, 4> Operands = operandsOf(Call);
  if (!Changed || Changed->Index >= Operands.size() ||
      (!ChangesReceiver &&
       (Changed->Object.isConstQualified() || Body.Callees.ofCallee(Call))))
    return std::nullopt;
  Expr *Keeper = Operands[Changed->Index];
  return Destination{Keeper, Body.of(*Keeper)};
}

/// A body may hide what it keeps behind casts and raw storage, so even then
/// what is moved in, or given to `insert`, is taken to be kept.
static void addGuessed(Stmt &Call, bool IsVisible, Paths &Body,
                       Transfers &Found) {
  std::optional<Destination> To =
      argumentsOf(Call).empty() ? std::nullopt : likelyKeeper(Call, Body);
  const bool MayKeepPointers =
      !IsVisible || isNamedLikeInsertion(*calleeOf(Call));
  const auto IsExplained = [&](const Expr *Argument) {
    return llvm::any_of(Found, [&](const Transfer &T) {
      // The iterator that `insert` returns is not all that has the element.
      return T.Source == Argument && !T.To.isAnywhere() &&
             (To->IsResult || !T.To.IsResult || !mayStore(Call, Body));
    });
  };
  for (Expr *Argument : argumentsOf(Call)) {
    if (!To || Argument == To->Operand || IsExplained(Argument))
      continue;
    const QualType T = Argument->getType();
    To->IsGuess = IsVisible || !isMovedIn(*Argument);
    if (isMovedIn(*Argument) ||
        (MayKeepPointers && isPointerLike(T) &&
         !(T->isPointerType() && T->getPointeeType()->isAnyCharacterType())))
      Found.push_back({Argument, Transfer::Embed, *To});
    else if (MayKeepPointers && Argument->isLValue() && T->isRecordType() &&
             isMutableObject(*Argument))
      Found.push_back({Argument, Transfer::Address, *To});
  }
}

/// The node of the object that \p Call constructs, if the call chooses one.
static std::optional<Destination> placedBy(Expr &Call, Paths &Body) {
  if (isMakeOn(Call))
    return Destination{&Call, Body.ofNodeNumber(*argumentsOf(Call).front())};
  const std::optional<NumaType> Numa = isa<CXXConstructExpr>(Call)
                                           ? asNuma(Call.getType())
                                           : numaMadeBy(*calleeOf(Call));
  if (!Numa)
    return std::nullopt;
  return Destination{&Call, AccessPath::onNode(Numa->Node)};
}

static Transfers atCall(Expr &Call, Paths &Body) {
  Transfers Found;
  if (const std::optional<Destination> Node = placedBy(Call, Body)) {
    for (Expr *Argument : argumentsOf(Call))
      if (isMovedIn(*Argument))
        Found.push_back({Argument, Transfer::Embed, *Node});
  } else if (std::optional<Transfers> Modelled = modelledTransfers(Call)) {
    Found = std::move(*Modelled);
    for (Transfer &T : Found)
      if (Expr *Keeper = T.To.Operand)
        T.To.Path =
            objectType(*Keeper).isNull() || Keeper == handleFollowedBy(Call)
                ? Body.ofPointee(*Keeper)
                : Body.of(*Keeper);
  } else {
    const Summary *Callee = Body.Callees.ofCallee(Call);
    if (Callee)
      addSummarised(Call, *Callee, Body, Found);
    addGuessed(Call, Callee != nullptr, Body, Found);
  }
  return Found;
}

/// What a lambda's body does not keep elsewhere stays in the lambda.
static Transfers atLambda(LambdaExpr &Lambda, Paths &Body) {
  Transfers Found;
  if (Lambda.capture_size() != 0)
    for (const FunctionDecl *Operator : callOperatorsOf(Lambda))
      if (const Summary *Inside = Body.Callees.of(*Operator))
        addSummarised(Lambda, *Inside, Body, Found);
  llvm::erase_if(Found, [](const Transfer &T) {
    return T.To.IsGuess && !T.To.isAnywhere();
  });
  for (Expr *Capture : Lambda.capture_inits())
    if (Capture && Capture->isPRValue() &&
        llvm::none_of(Found, [&](const Transfer &T) {
          return T.Source == Capture && !T.To.IsGuess;
        }))
      Found.push_back({Capture, Transfer::Embed, Destination::result()});
  return Found;
}

Transfers transfersAt(Stmt &S, Paths &Body) {
  const auto Into = [&](Expr *Keeper) {
    return Destination{Keeper, Body.of(*Keeper)};
  };
  if (isa<CallExpr, CXXConstructExpr>(S) && calleeOf(S))
    return atCall(cast<Expr>(S), Body);
  if (auto *Lambda = dyn_cast<LambdaExpr>(&S))
    return atLambda(*Lambda, Body);
  Transfers Found;
  if (auto *Store = dyn_cast<BinaryOperator>(&S)) {
    if (Store->getOpcode() == BO_Assign && holdsPointers(Store->getType()))
      Found.push_back(
          {Store->getRHS(), Transfer::Store, Into(Store->getLHS())});
  } else if (auto *New = dyn_cast<CXXNewExpr>(&S)) {
    if (New->hasInitializer() && constructsInPlace(*New))
      Found.push_back({New->getInitializer(), Transfer::Embed,
                       Into(New->getPlacementArg(0))});
  } else if (auto *Atomic = dyn_cast<AtomicExpr>(&S)) {
    for (Stmt *Operand : llvm::drop_begin(Atomic->children()))
      Found.push_back(
          {cast<Expr>(Operand), Transfer::Embed, Into(Atomic->getPtr())});
  }
  return Found;
}

bool mayStore(Stmt &Call, Paths &Body) {
  const FunctionDecl *Callee = calleeOf(Call);
  if (const Summary *Visible = Body.Callees.ofCallee(Call))
    return Visible->Stores != Summary::Nowhere;
  return Callee && !isStandardLibrary(*Callee) && worksForReceiver(*Callee);
}

Summary::Reach reachOf(Stmt &Call, Paths &Body) {
  if (!mayStore(Call, Body))
    return Summary::Nowhere;
  const bool HasOwner = worksForReceiver(*calleeOf(Call));
  const Summary *Visible = Body.Callees.ofCallee(Call);
  const auto CanFill = [&](Expr *Operand) {
    if (!isMutableObject(*Operand))
      return false;
    const MaybePath Path = Body.of(*Operand);
    const bool IsLocal = Path ? Path->isPlainLocal() : Operand->isXValue();
    // A local only defers, and an unseen method may store through its pointers.
    if (HasOwner && Operand == receiverOf(Call).Node)
      return IsLocal && !Visible;
    // An empty class may be the base of one that is not.
    const QualType T = objectType(*Operand);
    return !Operand->isXValue() &&
           (T->isRecordType() ? !IsLocal : holdsPointers(T));
  };
  if ((!Visible || Visible->Stores == Summary::InOperands) &&
      llvm::any_of(operandsOf(Call), CanFill))
    return Summary::InOperands;
  return HasOwner ? Summary::InReceiver : Summary::Nowhere;
}

} // namespace numatype
