#include "flow/Variables.h"

#include "ast/Layout.h"
#include "ast/Operands.h"
#include "ast/OwnerArgument.h"
#include "flow/Sources.h"
#include "flow/StdModel.h"

namespace numatype {
using namespace clang;

Variables::Variables(Paths &Body) : Body(Body) {
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Body.Body))
    for (const CXXCtorInitializer *Initialiser : Constructor->inits())
      visitInitialiser(*Initialiser);
  forEachRoot(Body.Body, [&](StmtRef Root) { visit(*Root.Node); });
}

void Variables::visit(Stmt &S) {
  // A default belongs to another function, or has another `this`.
  if (defaultedExpression(S))
    return;
  visitTransfers(S);
  Changed.record(S, Body);
  if (const std::optional<Assignment> Sides = asAssignment(S)) {
    Variable *Set = Sides->IsCompound ? nullptr : namedBy(Sides->Left);
    if (Set)
      Set->Ends.push_back(&S);
    if (Set && Set->Root.Kind == AccessPath::Local &&
        isPointerLike(Sides->Left->getType()))
      Set->Values.emplace_back(Sides->Right, &S);
  } else if (auto *Return = dyn_cast<ReturnStmt>(&S)) {
    visitReturn(*Return);
  } else if (auto *Cast = dyn_cast<CastExpr>(&S)) {
    visitCast(*Cast);
  } else if (auto *Delete = dyn_cast<CXXDeleteExpr>(&S)) {
    if (Variable *Deleted = namedBy(Delete->getArgument()))
      Deleted->IsDeleted = true;
  } else if (Variable *Released = namedBy(releasedPointer(S))) {
    Released->IsReleased = true;
  }
  forEachDeclared(S, [&](VarDecl &Declared) { visitDeclared(Declared, S); });
  forEachChild(S, [&](StmtRef Child) { visit(*Child.Node); });
}

Summary::Reach Variables::reachOfStore(const MaybePath &Path) const {
  if (Path && (Path->isPlainLocal() || Path->Node))
    return Summary::Nowhere;
  if (worksForReceiver(Body.Body))
    return Path && Path->isParameter() ? Summary::InOperands
                                       : Summary::InReceiver;
  const Variable *Pointer =
      Path && !Path->isParameter() ? find(Path->Root) : nullptr;
  const bool IsFresh = Pointer && Pointer->Values.size() == 1 &&
                       isFreshOrNull(*Pointer->Values.front().first);
  return IsFresh ? Summary::Nowhere : Summary::InOperands;
}

void Variables::visitTransfers(Stmt &S) {
  const Transfers All = transfersAt(S, Body);
  for (const Transfer &Whole : All) {
    if (Whole.To.IsResult)
      continue;
    if (holdsPointers(Whole.Source->getType()))
      Stores = std::max(Stores, reachOfStore(Whole.To.Path));
    for (const Transfer &Out : traced(Whole, Body))
      addUse(Out, S);
  }
  const Summary::Reach Reached = reachOf(S, Body);
  Stores = std::max(Stores, Reached);
  if (isa<CallExpr>(S) &&
      (Reached != Summary::Nowhere || !calleeOf(S) || mayKeepCopies(S)))
    for (Expr *Argument : argumentsOf(S))
      letEscape(*Argument, S, All);
}

/// A callee that stores anything may keep a pointer in ways that do not show.
void Variables::letEscape(Expr &Argument, Stmt &Call, const Transfers &Shown) {
  const bool IsShown = llvm::any_of(Shown, [&](const Transfer &T) {
    return T.Source == &Argument && !T.To.IsResult && T.To.Path;
  });
  if (IsShown)
    return;
  hand(Argument, Destination::anywhere(), Call);
  if (Argument.isLValue() && isMutableObject(Argument))
    addUse({&Argument, Transfer::Address, Destination::anywhere()}, Call);
  // The elements of a range may be copied.
  const MaybePath Range =
      isTemporary(Argument) && isPointerLike(Argument.getType())
          ? Body.ofPointee(Argument)
          : std::nullopt;
  if (Range && Range->isPlainLocal() &&
      copiesShareMemory(Range->Root->getType()))
    variable(*Range).Uses.push_back(
        {{&Argument, Transfer::Store, Destination::anywhere()}, &Call, false});
}

void Variables::visitInitialiser(const CXXCtorInitializer &Initialiser) {
  const FieldDecl *Field = Initialiser.getAnyMember();
  Expr &Value = *Initialiser.getInit();
  const AccessPath Object{AccessPath::This};
  if (!Field || (!isBorrowed(*Field) && !Field->getType()->isReferenceType()))
    hand(Value, {nullptr, Object}, Value);
}

void Variables::visitDeclared(VarDecl &Declared, Stmt &At) {
  const QualType T = Declared.getType();
  Expr *Value = Declared.getInit();
  const MaybePath Path =
      Value && holdsPointers(T) ? Body.ofVariable(Declared) : std::nullopt;
  if (!Path)
    return;
  if (Path->Kind == AccessPath::Reference ||
      (Path->Kind == AccessPath::Local &&
       (isPointerLike(T) ||
        (isa<CallExpr>(bareValue(*Value)) && !T.isDestructedType()))))
    variable(*Path).Values.emplace_back(Value, &At);
  if (Path->Kind == AccessPath::Local || !T->isReferenceType())
    hand(*Value, {nullptr, Path}, At);
}

void Variables::visitReturn(ReturnStmt &Return) {
  Expr *Value = Return.getRetValue();
  if (!Value)
    return;
  if (Value->isGLValue() || isPointerLike(Value->getType()))
    Returned.emplace_back(Value, &Return);
  if (Value->isPRValue())
    hand(*Value, Destination::result(), Return);
}

/// A pointer that becomes a number, or bytes to copy, may be kept anywhere.
void Variables::visitCast(CastExpr &Cast) {
  if (Cast.getCastKind() == CK_PointerToIntegral)
    return hand(*Cast.getSubExpr(), Destination::anywhere(), Cast);
  auto *Address = dyn_cast<UnaryOperator>(Cast.getSubExpr()->IgnoreParens());
  if (Address && Address->getOpcode() == UO_AddrOf &&
      Cast.getType()->isVoidPointerType() && !isMutableObject(Cast))
    hand(*Address->getSubExpr(), Destination::anywhere(), Cast);
}

void Variables::hand(Expr &Source, const Destination &To, Stmt &At) {
  for (const Transfer &Out : traced({&Source, Transfer::Store, To}, Body))
    addUse(Out, At);
}

MaybePath Variables::resolve(Expr &Source) const {
  constexpr unsigned MostSteps = 8;
  MaybePath Path =
      objectType(Source).isNull() ? Body.ofPointee(Source) : Body.of(Source);
  for (unsigned Step = 0; Path && !Path->Node && Step < MostSteps; ++Step) {
    const Variable *Alias = find(Path->Root);
    const bool IsReference = Path->Kind == AccessPath::Reference;
    if (!Alias || Alias->Values.size() != 1 ||
        IsReference == Path->AfterLoad.has_value())
      break;
    Expr &Value = *Alias->Values.front().first;
    const MaybePath Origin =
        IsReference ? Body.of(Value) : Body.ofPointee(Value);
    if (!Origin || (!IsReference && Origin->Inferred))
      break;
    Path = roughly(Origin);
  }
  return Path;
}

/// Whether \p Out hands on where an object is: `&node->hook`, `this`.
static bool givesAddress(const Transfer &Out) {
  const Expr &Source = *Out.Source;
  return Out.How == Transfer::Address ||
         (!Out.takes() &&
          (Source.isPRValue() || Source.getType()->isArrayType()));
}

static bool isBehindSmartPointer(const AccessPath &Path) {
  return Path.AfterLoad && Path.Kind == AccessPath::Local &&
         isPointerLike(Path.Root->getType()) &&
         Path.Root->getType().isDestructedType();
}

/// Whether what \p Out hands on from \p Path is its root's own memory.
static bool speaksForRoot(const Transfer &Out, const AccessPath &Path) {
  if (isBehindSmartPointer(Path))
    return Out.How == Transfer::Move || givesAddress(Out);
  // An address in what a raw pointer points to is as good as the pointer.
  if (Path.AfterLoad)
    return givesAddress(Out) && Path.Root &&
           Path.Root->getType().getNonReferenceType()->isPointerType();
  if (Path.Kind == AccessPath::Local)
    return !givesAddress(Out);
  // One pointer out of another's object says nothing of the rest.
  return givesAddress(Out) || Out.takes() || isa<DeclRefExpr>(Out.Source);
}

void Variables::addUse(Transfer Out, Stmt &At) {
  Expr &Source = *Out.Source;
  const MaybePath Path = resolve(Source);
  if (!Path || Path->Node || Path->Kind == AccessPath::Static ||
      !speaksForRoot(Out, *Path))
    return;
  // What a call's result is made of has been traced already, if that shows.
  if (givesAddress(Out) && Out.How != Transfer::Address &&
      isa<CallExpr>(Source) && !accessedArgument(Source)) {
    if (Out.To.IsResult || reachOfStore(Out.To.Path) == Summary::Nowhere)
      return;
    Out.To = Destination::anywhere();
  }
  const bool IsAddress = givesAddress(Out) && !Path->AfterLoad;
  // It may be a link to a parent or an observer, or only a part of the pointee.
  Out.To.IsGuess |= IsAddress || Out.How == Transfer::Address ||
                    (Path->AfterLoad && Out.takes());
  if (isBehindSmartPointer(*Path) && !Out.takes())
    Out.How = Transfer::Observe;
  // `node->prev->next = node` links it to whatever it was given pointers to.
  if (const MaybePath &To = Out.To.Path; To && To->hasSameRoot(*Path)) {
    if (Out.takes() || !To->AfterLoad ||
        (To->Exact && To->Kind == AccessPath::Local))
      return;
    Out.To = Destination::anywhere();
  }
  Variable &Holder = variable(*Path);
  Holder.Uses.push_back({Out, &At, IsAddress});
  if (Out.How == Transfer::Move && namedBy(&Source) == &Holder)
    Holder.Ends.push_back(&At);
}

Variables::Variable *Variables::namedBy(Expr *E) {
  Expr *Name = E ? E->IgnoreParenImpCasts() : nullptr;
  if (!isa_and_nonnull<DeclRefExpr>(Name) || !holdsPointers(Name->getType()))
    return nullptr;
  const MaybePath Path = Body.of(*Name);
  return Path && Path->Root == cast<DeclRefExpr>(Name)->getDecl() && !Path->Node
             ? &variable(*Path)
             : nullptr;
}

Variables::Variable &Variables::variable(const AccessPath &Path) {
  return ByRoot.insert({Path.Root, {{Path.Kind, Path.Root}}}).first->second;
}

const Variables::Variable *Variables::find(const ValueDecl *Root) const {
  const auto *Found = ByRoot.find(Root);
  return Found == ByRoot.end() ? nullptr : &Found->second;
}

} // namespace numatype
