#include "lower/FirstAsked.h"

#include "lower/Reach.h"
#include "lower/Simplify.h"

#include "llvm/IR/Instructions.h"

namespace numatype {
using namespace llvm;

static SmallVector<const Value *, 2> argumentsAmong(const CallBase &Call,
                                                    Asked First) {
  SmallVector<const Value *, 2> Arguments;
  for (const auto [Index, Argument] : enumerate(Call.args()))
    if (First.includes(Asked::argument(Index)) &&
        Argument->getType()->isPointerTy())
      Arguments.push_back(Argument);
  return Arguments;
}

Chain ownersNeededBy(const CallBase &Call, Asked First) {
  if (First == Asked::everything())
    return {};
  Chain Owners = simplified(chainOf(Call));
  for (const Value *Known : argumentsAmong(Call, First)) {
    if (neverDefers(*Known))
      return {};
    erase_if(Owners, [&](const Value *Owner) {
      return isReachedFrom(Known, objectOf(Owner));
    });
  }
  erase_if(Owners, [](const Value *Owner) { return isBarrier(*Owner); });
  return Owners;
}

bool isSparedByReceiver(const CallBase &Call) {
  return ownersNeededBy(Call, Asked::receiverAmong(Call.getAttributes()))
      .empty();
}

/// The arguments of \p F that it asks by asking \p Owner.
static Asked byAsking(const Value &Owner, const Function &F) {
  if (isBarrier(Owner) || neverDefers(Owner))
    return Asked::everything();
  Asked Sources;
  for (const Argument &A : F.args())
    if (isReachedFrom(&Owner, &A))
      Sources = Sources | Asked::argument(A.getArgNo());
  return Sources;
}

static Asked throughChain(const CallBase &Call,
                          const DominatorTree &Dominators) {
  Asked All;
  for (const Value *Owner : chainOperands(Call)) {
    const Asked Sources = byAsking(*Owner, *Call.getFunction());
    if (Sources == Asked::everything() ||
        (!(Sources == Asked()) && isNonNullAt(Owner, Call, Dominators)))
      All = All | Sources;
  }
  return All;
}

Asked FirstAsked::throughCallee(const CallBase &Call) const {
  const Asked First = ofCallee(Call);
  if (First == Asked::everything())
    return First;
  Asked All;
  for (const Value *Known : argumentsAmong(Call, First))
    All = All | byAsking(*Known, *Call.getFunction());
  return All;
}

Asked FirstAsked::ofCall(const CallBase &Call,
                         const DominatorTree &Dominators) const {
  return throughChain(Call, Dominators) | throughCallee(Call);
}

FirstAsked::FirstAsked(Module &M) {
  SmallVector<std::pair<const CallBase *, Asked>> Calls;
  for (Function &F : M) {
    // Start from the best case, so that recursion does not spoil the answer.
    ByFunction[&F] = Asked::everything();
    for (const BasicBlock &Block : F)
      if (const CallInst *Unchained = Block.getTerminatingMustTailCall())
        Calls.emplace_back(Unchained, Asked());
    const SmallVector<CallBase *> Chained = chainedCalls(F);
    if (Chained.empty())
      continue;
    const DominatorTree Dominators(F);
    for (const CallBase *Call : Chained)
      Calls.emplace_back(Call, throughChain(*Call, Dominators));
  }
  for (bool Changed = true; std::exchange(Changed, false);)
    for (const auto &[Call, ByChain] : reverse(Calls)) {
      const Asked Old = of(Call->getFunction());
      if (Old == Asked())
        continue;
      const Asked New = Old & (ByChain | throughCallee(*Call));
      ByFunction[Call->getFunction()] = New;
      Changed |= !(New == Old);
    }
}

} // namespace numatype
