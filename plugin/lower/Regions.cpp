#include "lower/Regions.h"

#include "lower/MarkedOwners.h"
#include "lower/Reach.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Local.h"

namespace numatype {
using namespace llvm;

Regions::Regions(Function &F, Value *Own) {
  if (Own) {
    Body.Owners.emplace_back(Own);
    MaybeUnused.emplace_back(Own);
  }
  SmallVector<CallInst *> Marks;
  for (Instruction &I : instructions(F))
    if (isMark(I))
      Marks.push_back(cast<CallInst>(&I));
  if (Marks.empty())
    return;

  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F))
    for (Instruction &I : *Block)
      if (isMark(I, marks::Begin))
        OutermostFirst.push_back({cast<CallInst>(&I), &Body, {}});
  for (Region &R : reverse(OutermostFirst))
    findCalls(R);
  MarkedOwners Described(F, Marks);
  for (Region &R : OutermostFirst)
    setOwners(R, Described.emitOwner(*R.Begin));

  for (CallInst *Mark : Marks) {
    Innermost.erase(Mark);
    if (!isMark(*Mark, marks::End))
      MaybeUnused.emplace_back(Mark->getArgOperand(1));
    Mark->dropAllReferences();
  }
  for (CallInst *Mark : Marks)
    Mark->eraseFromParent();
}

Regions::~Regions() {
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(MaybeUnused);
}

/// Finds the calls on a path from the region's begin to its end. Walking
/// backwards leaves out the paths that escape it, by an exception or a jump.
void Regions::findCalls(Region &R) {
  Innermost[R.Begin] = &R;
  SmallSetVector<Instruction *, 8> Starts;
  for (User *End : R.Begin->users())
    Starts.insert(cast<Instruction>(End));
  for (size_t Next = 0; Next < Starts.size(); ++Next) {
    Instruction *First = include(*Starts[Next], R);
    while (First && First->getPrevNode())
      First = include(*First->getPrevNode(), R);
    if (First)
      for (BasicBlock *Predecessor : predecessors(First->getParent()))
        Starts.insert(Predecessor->getTerminator());
  }
}

/// Adds \p I to \p R, or else the whole inner region that it is in. Returns the
/// first instruction of what was added: null, if \p R had it already.
Instruction *Regions::include(Instruction &I, Region &R) {
  if (!isa<CallBase>(I))
    return &I;
  const auto [Entry, IsNew] = Innermost.try_emplace(&I, &R);
  if (IsNew)
    return &I;
  Region *Inner = Entry->second;
  while (Inner->Parent != &Body)
    Inner = Inner->Parent;
  if (Inner == &R)
    return nullptr;
  Inner->Parent = &R;
  return Inner->Begin;
}

void Regions::setOwners(Region &R, Value *Owner) {
  const marks::RegionKind Kind = kindOf(*R.Begin);
  if (Kind == marks::RegionKind::Outer && R.Parent != &Body)
    R.Owners = R.Parent->Parent->Owners;
  else if (Kind != marks::RegionKind::Caller)
    R.Owners = R.Parent->Owners;
  if (!Owner)
    return;
  MaybeUnused.emplace_back(Owner);
  // `a.f().g().h()` nests without bound, and chains must not grow with it.
  constexpr size_t MostOwners = 8;
  erase_if(R.Owners, [&](const Value *Outer) {
    return isBarrier(*Owner) || objectOf(Outer) == objectOf(Owner);
  });
  if (R.Owners.size() == MostOwners)
    R.Owners.erase(R.Owners.begin() + MostOwners / 2);
  R.Owners.emplace_back(Owner);
}

Chain Regions::ownersOf(const CallBase &Call) const {
  const Region *Around = Innermost.lookup(&Call);
  const auto &Owners = (Around ? *Around : Body).Owners;
  return Chain(Owners.begin(), Owners.end());
}

} // namespace numatype
