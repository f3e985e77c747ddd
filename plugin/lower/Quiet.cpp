#include "lower/Quiet.h"

#include "lower/Calls.h"
#include "lower/Chain.h"
#include "lower/Link.h"
#include "lower/Runtime.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

namespace numatype {
using namespace llvm;

/// The load from the vtable, if it may as well be made just before \p Call.
static LoadInst *slotLoadOf(CallBase &Call) {
  auto *Load = dyn_cast<LoadInst>(Call.getCalledOperand());
  if (!Load || !Load->isSimple() || !Load->hasOneUse() ||
      Load->getParent() != Call.getParent())
    return nullptr;
  const auto Writes = [](const Instruction &I) { return I.mayWriteToMemory(); };
  return std::none_of(Load->getIterator(), Call.getIterator(), Writes)
             ? Load
             : nullptr;
}

CallBase &copyForQuiet(CallBase &Call) {
  LoadInst *Slot = slotLoadOf(Call);
  IRBuilder<> B(&Call);
  CallBase &Copy = *removeChain(copyCallIf(isQuiet(B), Call));
  // With a load of its own, the copy is one instruction, as the call was.
  if (Slot) {
    B.SetInsertPoint(&Copy);
    Copy.setCalledOperand(B.Insert(Slot->clone()));
    Slot->moveBefore(*Call.getParent(), Call.getIterator());
  }
  return Copy;
}

void skipQueriesWhileQuiet(Function &F) {
  SmallVector<Instruction *> Queries;
  for (Instruction &I : instructions(F))
    if (runtime::givesOwner(I))
      Queries.push_back(&I);
  for (Instruction *Query : reverse(Queries)) {
    IRBuilder<> B(Query);
    BasicBlock *Before = Query->getParent();
    Instruction *Placed = SplitBlockAndInsertIfThen(
        B.CreateNot(isQuiet(B)), Query, /*Unreachable=*/false, unlikely(B));
    PHINode *Owner = PHINode::Create(B.getPtrTy(), 2, "", Query->getIterator());
    Query->replaceAllUsesWith(Owner);
    Query->moveBefore(*Placed->getParent(), Placed->getIterator());
    Owner->addIncoming(Constant::getNullValue(B.getPtrTy()), Before);
    Owner->addIncoming(Query, Placed->getParent());
  }
}

} // namespace numatype
