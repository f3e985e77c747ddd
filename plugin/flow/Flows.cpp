#include "flow/Flows.h"

#include "ast/Layout.h"
#include "flow/StdModel.h"

namespace numatype {
using namespace clang;

Flows::Flows(Decl &Body, Summaries &Callees)
    : Finder(Body, Callees), Used(Finder) {
  for (const auto &[Root, Holder] : Used.all()) {
    connectUses(Holder);
    for (const Variables::Value &Set : Holder.Values)
      connectPointee(node(Root, Pointee), Set, &Holder.Root);
  }
  for (const Variables::Value &Returned : Used.returned())
    connectPointee(node(nullptr, Result), Returned, nullptr);
  settle();
}

const Scopes &Flows::scopes() {
  return Layout ? *Layout : Layout.emplace(Finder.Body);
}

const ControlFlow &Flows::controlFlow() {
  return Graph ? *Graph : Graph.emplace(Finder.Body, scopes());
}

/// A smart pointer that is observed still owns its object, unless it lets go. A
/// pointer that is deleted here was not given away.
static bool counts(const Variables::Use &Flow, const Variables::Variable &Of) {
  const Destination &To = Flow.Out.To;
  return !(Flow.Out.How == Transfer::Observe && !Of.IsReleased) &&
         !(To.IsGuess && Of.IsDeleted);
}

void Flows::connectUses(const Variables::Variable &Holder) {
  const ValueDecl *Root = Holder.Root.Root;
  for (const Variables::Use &Flow : Holder.Uses) {
    if (!counts(Flow, Holder))
      continue;
    connect(node(Root, Flow.IsAddress ? Address : Far), Flow.Out.To, *Flow.At,
            Far);
    if (Holder.Root.Kind == AccessPath::Local)
      connect(node(Root, Near), Flow.Out.To, *Flow.At, Near);
  }
}

/// \p Alias is the variable that is set, or null for the function's result.
void Flows::connectPointee(Node &Pointee, Variables::Value Set,
                           const AccessPath *Alias) {
  Expr &Value = *Set.first;
  const bool IsPointer =
      Alias ? Alias->Kind == AccessPath::Local : Value.isPRValue();
  const bool IsFresh = IsPointer && isFreshOrNull(Value);
  Destination Origin;
  if (!IsFresh)
    Origin.Path = IsPointer ? Finder.ofPointee(Value) : Finder.of(Value);
  // A call may have made the object, which then goes where the pointer goes.
  Origin.IsGuess = Alias && (!Origin.Path || Origin.Path->Inferred);
  if (Origin.IsGuess)
    node(Alias->Root, Far).Sharers.emplace_back(&Pointee, false);
  if (IsFresh)
    return;
  Pointee.Own.IsViaLocal |= Origin.Path && Origin.Path->isPlainLocal();
  connect(Pointee, Origin, *Set.second, Far);
}

static Fate fateAt(const Destination &To, const Stmt &At) {
  if (To.IsResult)
    return {Fate::Dropped, std::nullopt, nullptr, /*IsReturned=*/true};
  const Fate::Certainty Guessed = To.Path ? Fate::MaybeKept : Fate::Escaped;
  return {To.IsGuess ? Guessed : Fate::Kept, To.Path, &At};
}

static Fate asGuess(Fate Shared, bool IsGuess) {
  if (IsGuess)
    Shared.Level = std::min(Shared.Level, Fate::MaybeKept);
  return Shared;
}

static bool isThroughLocal(const AccessPath &Path) {
  return !Path.Node && Path.NodeBytes == 0 && !Path.isParameter() &&
         (Path.Kind == AccessPath::Local || Path.Kind == AccessPath::Reference);
}

void Flows::connect(Node &From, const Destination &To, const Stmt &At,
                    Aspect Depth) {
  const MaybePath &Path = To.IsResult ? MaybePath() : To.Path;
  const auto Share = [&](const ValueDecl *Root, Aspect Which) {
    node(Root, Which).Sharers.emplace_back(&From, To.IsGuess);
  };
  if (Path && Path->isPlainLocal())
    return Share(Path->Root, Depth);
  if (!Path || !isThroughLocal(*Path))
    return (void)From.Own.absorb(fateAt(To, At));
  const Variables::Variable *Alias = Used.find(Path->Root);
  const bool IsTraced = Alias && !Alias->Values.empty();
  if (Depth == Near || !IsTraced)
    From.Own.absorb(asGuess(fateAt(To, At), Depth != Near));
  if (Depth == Near)
    return;
  Share(Path->Root, IsTraced ? Pointee : Far);
  // `auto [entry, is_new] = map.insert(...)` refers to a pointer in a local.
  if (IsTraced && Path->AfterLoad && Path->Kind == AccessPath::Reference)
    if (const MaybePath Bound = Finder.of(*Alias->Values.front().first);
        Bound && Bound->isPlainLocal())
      Share(Bound->Root, Pointee);
}

void Flows::settle() {
  llvm::SetVector<Node *> Pending;
  for (Node &Each : Nodes)
    if (!Each.Sharers.empty())
      Pending.insert(&Each);
  while (!Pending.empty()) {
    const Node *Changed = Pending.pop_back_val();
    for (const auto &[Sharer, IsGuess] : Changed->Sharers)
      if (Sharer->Own.absorb(asGuess(Changed->Own, IsGuess)))
        Pending.insert(Sharer);
  }
}

Flows::Node &Flows::node(const ValueDecl *Root, Aspect Which) {
  Node *&Found = NodesByKey[{Root, Which}];
  return *(Found = Found ? Found : &Nodes.emplace_back());
}

Fate Flows::fateOf(const ValueDecl *Root, Aspect Which) const {
  const Node *Found = NodesByKey.lookup({Root, Which});
  return Found ? Found->Own : Fate();
}

void Flows::indexByStep(const Variables::Variable &Holder) {
  auto &Steps = UsesByStep[Holder.Root.Root];
  for (const Variables::Use &Flow : Holder.Uses) {
    const Destination &To = Flow.Out.To;
    if (counts(Flow, Holder))
      Steps[scopes().stepOf(*Flow.At)].Out.absorb(
          To.Path && To.Path->isPlainLocal()
              ? asGuess(fateOf(To.Path->Root, Near), To.IsGuess)
              : fateAt(To, *Flow.At));
  }
  for (const Stmt *End : Holder.Ends)
    Steps[scopes().stepOf(*End)].Ends = true;
  if (const Scopes::Position *Declared = scopes().of(Holder.Root.Root))
    Steps[Declared->Step].Ends = true;
  Steps.erase(nullptr);
}

/// A variable that goes to several keepers may hold another value for each.
Fate Flows::nearFate(const ValueDecl &Local, const Stmt &Site) {
  const Fate Overall = fateOf(&Local, Near);
  if (Overall.Keeper || Overall.Level <= Fate::Escaped)
    return Overall;
  if (!UsesByStep.contains(&Local))
    indexByStep(*Used.find(&Local));
  const auto &Steps = UsesByStep[&Local];
  const Stmt *Start = scopes().stepOf(Site);
  Fate Reached = Steps.lookup(Start).Out;
  const bool IsComplete = controlFlow().walk(
      Start, ControlFlow::Forward, ControlFlow::Stop, [&](const Stmt *Step) {
        const StepUse Here = Steps.lookup(Step);
        Reached.absorb(Here.Out);
        return Here.Ends ? ControlFlow::Stop : ControlFlow::Continue;
      });
  return IsComplete ? Reached : Overall;
}

bool Flows::isAmong(const Changes::History *Changed, const Stmt *Step) {
  if (!Changed || !Step)
    return false;
  auto &Changing = ChangingSteps[Changed];
  if (Changing.empty())
    for (const Stmt *At : Changed->At)
      Changing.insert(scopes().stepOf(*At));
  return Changing.contains(Step);
}

/// A pointer that changes unseen most likely stays on its node. A number does
/// not.
bool Flows::isSettled(const Fate &Where, const ValueDecl *Local,
                      const Stmt &Site) {
  const bool IsNumber = Where.Keeper->NodeBytes != 0;
  const Changes::History *Known = changes().of(*Where.Keeper);
  const Changes::History *Unknown =
      IsNumber ? changes().unknownIn(*Where.Keeper) : nullptr;
  if (IsNumber && Known && Known->IsAliased)
    return false;
  const Stmt *Start = scopes().stepOf(Site);
  const Stmt *Store = scopes().stepOf(*Where.FoundAt);
  if ((!Known && !Unknown) || Start == Store)
    return true;
  const Scopes::Position *Declared = scopes().of(Local);
  return controlFlow().walk(
      Store, ControlFlow::Backward, ControlFlow::Stop, [&](const Stmt *Step) {
        if (Step && (Step == Start || (Declared && Step == Declared->Step)))
          return ControlFlow::Stop;
        return isAmong(Known, Step) || isAmong(Unknown, Step)
                   ? ControlFlow::Fail
                   : ControlFlow::Continue;
      });
}

SmallVector<Summary::Operand> Flows::operandFates() const {
  SmallVector<Summary::Operand> Fates;
  for (const auto &[Root, Holder] : Used.all())
    if (!Root || Holder.Root.isParameter() || Holder.Root.isCapture()) {
      Fates.push_back({Holder.Root, false, fateOf(Root, Far)});
      Fates.push_back({Holder.Root, true, fateOf(Root, Address)});
    }
  return Fates;
}

} // namespace numatype
