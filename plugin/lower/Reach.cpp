#include "lower/Reach.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/SimplifyQuery.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Instructions.h"

namespace numatype {
using namespace llvm;

/// Every search here gives up, with the safe answer, after this many steps.
static constexpr unsigned MostSteps = 32;

const Value *objectOf(const Value *Address) {
  return getUnderlyingObject(Address, MostSteps);
}

bool isReachedFrom(const Value *Pointer, const Value *Object) {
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

static bool dereferences(const Instruction &I, const Value *Object) {
  if (const Value *Address = getLoadStorePointerOperand(&I))
    return objectOf(Address) == Object;
  const auto *Call = dyn_cast<CallBase>(&I);
  return Call && any_of(Call->args(), [&](const Use &Argument) {
           return Call->paramHasAttr(Argument.getOperandNo(),
                                     Attribute::NonNull) &&
                  objectOf(Argument) == Object;
         });
}

static bool isDereferencedBefore(const Value *Object, const CallBase &Call,
                                 const DominatorTree &Dominators) {
  SmallVector<const User *> Users(Object->users());
  for (size_t Next = 0; Next < Users.size() && Next < MostSteps; ++Next) {
    const auto *I = cast<Instruction>(Users[Next]);
    if (isa<GetElementPtrInst>(I))
      append_range(Users, I->users());
    else if (dereferences(*I, Object) && Dominators.dominates(I, &Call))
      return true;
  }
  return false;
}

/// What runs after \p I, if that is certain but for exceptions.
static const Instruction *soleSuccessor(const Instruction &I) {
  if (const auto *Invoke = dyn_cast<InvokeInst>(&I))
    return &Invoke->getNormalDest()->front();
  if (!I.isTerminator())
    return I.getNextNode();
  return I.getNumSuccessors() == 1 ? &I.getSuccessor(0)->front() : nullptr;
}

static bool isDereferencedFrom(const Value *Object, const CallBase &Call) {
  const Instruction *I = &Call;
  for (unsigned Step = 0; I && Step < MostSteps; ++Step, I = soleSuccessor(*I))
    if (dereferences(*I, Object))
      return true;
  return false;
}

bool isNonNullAt(const Value *Owner, const CallBase &Call,
                 const DominatorTree &Dominators) {
  const Value *Object = objectOf(Owner);
  if (!isa<Argument, Instruction>(Object))
    return false;
  const SimplifyQuery AtCall(Call.getDataLayout(), &Dominators, nullptr, &Call);
  return isKnownNonZero(Object, AtCall) || isDereferencedFrom(Object, Call) ||
         isDereferencedBefore(Object, Call, Dominators);
}

} // namespace numatype
