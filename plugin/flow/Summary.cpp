#include "flow/Summary.h"

#include "ast/NumaTypes.h"
#include "ast/Operands.h"
#include "flow/Flows.h"

namespace numatype {
using namespace clang;

/// A callee that allocates or changes a pointer may be about to replace what
/// that points to, which may be a shared, static stand-in for "empty".
static MaybePath asCallerSees(MaybePath Path, const Changes &Changed,
                              bool MayReplace) {
  if (!Path || Path->Node || Path->Kind == AccessPath::Static)
    return Path;
  if (Path->Kind == AccessPath::Local)
    return Changed.of(*Path) ? std::nullopt : Path;
  if (!Path->AfterLoad)
    return Path;
  return MayReplace || Changed.mayInclude(*Path) ? Path->beforeLoad() : Path;
}

static Summary summarise(FunctionDecl &Function, Summaries &Callees) {
  const WorkingOn Crash(Function);
  Flows Body(Function, Callees);
  Summary Found;
  for (Summary::Operand Given : Body.operandFates()) {
    MaybePath &Keeper = Given.Where.Keeper;
    Keeper = asCallerSees(Keeper, Body.changes(), /*MayReplace=*/false);
    if (Keeper && Keeper->hasSameRoot(Given.Root)) {
      Keeper.reset();
      Given.Where.Level = Given.IsAddress ? Fate::Escaped : Fate::Dropped;
    }
    if (Given.Where.Level != Fate::Dropped || Given.Where.IsReturned)
      Found.Operands.push_back(Given);
  }
  Found.Result = asCallerSees(Body.resultPath(), Body.changes(),
                              Callees.Allocates.inBody(Function));
  Found.Changed = Body.changes().inOperands();
  Found.Stores = Body.variables().stores();
  return Found;
}

void Summaries::update(Entry &Summarised) {
  // A bound on the rounds keeps the time linear. Stopping early only misplaces.
  constexpr unsigned MostRounds = 6;
  if (++Summarised.Rounds > MostRounds)
    return;
  Entry *Caller = std::exchange(InProgress, &Summarised);
  Summary New = summarise(*Summarised.Function, *this);
  InProgress = Caller;
  if (New == Summarised.Current)
    return;
  Summarised.Current = std::move(New);
  Outdated.insert(Summarised.Readers.begin(), Summarised.Readers.end());
}

const Summary *Summaries::of(const FunctionDecl &Function) {
  FunctionDecl *Definition = definitionOf(Function);
  if (!Definition || Definition->isWeak() || isStandardLibrary(*Definition))
    return nullptr;
  Entry *Found = Entries[Definition].get();
  if (!Found) {
    Found = (Entries[Definition] = std::make_unique<Entry>(Entry{Definition}))
                .get();
    update(*Found);
  }
  if (InProgress)
    Found->Readers.insert(InProgress);
  while (!InProgress && !Outdated.empty())
    for (Entry *Stale : Outdated.takeVector())
      update(*Stale);
  return &Found->Current;
}

const Summary *Summaries::ofCallee(Stmt &Call) {
  const FunctionDecl *Callee = calleeOf(Call);
  return Callee && !dispatchedMethod(Call) ? of(*Callee) : nullptr;
}

} // namespace numatype
