#include "lower/Summaries.h"

#include "lower/Simplify.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Instructions.h"

namespace numatype {
using namespace llvm;

static constexpr unsigned MostArguments = 63;

/// Whether \p Pointer is in \p Object, or was found by following pointers from
/// it. What an object owns is not on the stack unless the object is, so then
/// the object adds nothing as an outer owner.
static bool isReachedFrom(const Value *Pointer, const Value *Object) {
  constexpr size_t MostSteps = 24;
  SmallSetVector<const Value *, 8> Steps;
  Steps.insert(objectOf(Pointer));
  for (size_t Next = 0; Next < Steps.size(); ++Next) {
    const Value *Step = Steps[Next];
    if (Step == Object)
      continue;
    if (Next == MostSteps || !isa<LoadInst, PHINode, SelectInst>(Step))
      return false;
    for (const Value *Source : cast<User>(Step)->operands())
      if (Source->getType()->isPointerTy())
        Steps.insert(objectOf(Source));
  }
  return true;
}

Summaries::Summaries(Module &M) {
  SmallVector<CallBase *> Calls;
  for (Function &F : M) {
    ByFunction[&F] = NeverAsks;
    append_range(Calls, chainedCalls(F));
  }
  // Start from the best case, so that recursion does not spoil a summary.
  for (bool Changed = true; std::exchange(Changed, false);)
    for (const CallBase *Call : reverse(Calls)) {
      ArgumentSet &Summary = ByFunction[Call->getFunction()];
      const ArgumentSet Narrowed = Summary ? Summary & askedBefore(*Call) : 0;
      Changed |= std::exchange(Summary, Narrowed) != Narrowed;
    }
}

Summaries::ArgumentSet Summaries::summaryOf(const CallBase &Call) const {
  return ByFunction.lookup(rewrittenCallee(Call));
}

SmallVector<const Value *, 2>
Summaries::ownersKnownTo(const CallBase &Call) const {
  const ArgumentSet Summary = summaryOf(Call);
  SmallVector<const Value *, 2> Known;
  for (unsigned I = 0; I < std::min(Call.arg_size(), MostArguments); ++I)
    if (Summary >> I & 1 && Call.getArgOperand(I)->getType()->isPointerTy())
      Known.push_back(Call.getArgOperand(I));
  return Known;
}

Summaries::ArgumentSet Summaries::askedBefore(const CallBase &Call) const {
  if (summaryOf(Call) == NeverAsks)
    return NeverAsks;
  SmallVector<const Value *, 2> Owners = ownersKnownTo(Call);
  append_range(Owners, chainOf(Call));

  ArgumentSet Asked = 0;
  for (const Value *Owner : Owners) {
    if (isBarrier(*Owner) || neverDefers(*Owner))
      return NeverAsks;
    for (const Argument &A : Call.getFunction()->args())
      if (A.getArgNo() < MostArguments && isReachedFrom(Owner, &A))
        Asked |= ArgumentSet(1) << A.getArgNo();
  }
  return Asked;
}

std::optional<Chain> Summaries::ownersNeededBy(const CallBase &Call) const {
  if (summaryOf(Call) == NeverAsks)
    return std::nullopt;
  Chain Owners = simplified(chainOf(Call));
  for (const Value *Known : ownersKnownTo(Call)) {
    if (neverDefers(*Known))
      return std::nullopt;
    erase_if(Owners, [&](const Value *Owner) {
      return isReachedFrom(Known, objectOf(Owner));
    });
  }
  erase_if(Owners, [](const Value *Owner) { return isBarrier(*Owner); });
  return Owners;
}

} // namespace numatype
