#include "lower/Guards.h"

#include "lower/Calls.h"
#include "lower/Runtime.h"

#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

namespace numatype {
using namespace llvm;

/// Whether the optimiser might make \p Call a jump.
static bool isLastAction(const CallBase &Call) {
  constexpr unsigned MostSteps = 16;
  const Instruction *I = Call.getNextNode();
  for (unsigned Step = 0; I && Step < MostSteps; ++Step) {
    if (isa<ReturnInst>(I))
      return true;
    if (I->isTerminator() && I->getNumSuccessors() == 1)
      I = &I->getSuccessor(0)->front();
    else if (!I->mayReadOrWriteMemory() || I->isLifetimeStartOrEnd())
      I = I->getNextNode();
    else
      break;
  }
  return false;
}

/// Most guards change nothing, so the usual path tests the token itself.
void GuardBuilder::leaveBefore(Instruction &Next, Value *Token) const {
  IRBuilder<> B(&Next);
  if (For == Tuning::Speed)
    B.SetInsertPoint(SplitBlockAndInsertIfThen(
        B.CreateIsNotNull(Token), &Next, /*Unreachable=*/false, unlikely(B)));
  runtime::leave(B, Token);
}

void GuardBuilder::guardCall(CallBase &Call, const Chain &Owners) {
  IRBuilder<> B(&Call);
  Value *Token = runtime::enter(B, Owners);
  if (auto *Invoke = dyn_cast<InvokeInst>(&Call)) {
    BasicBlock *Next = Invoke->getNormalDest();
    if (!Next->getUniquePredecessor())
      Next = SplitBlockPredecessors(Next, Invoke->getParent(), ".leave");
    leaveBefore(*Next->getFirstInsertionPt(), Token);
    TokensByPad[Invoke->getUnwindDest()][Invoke] = Token;
    return;
  }
  // A program may count on tail calls to keep its stack from growing.
  if (!F.hasOptNone() && isLastAction(Call)) {
    copyCallIf(B.CreateIsNull(Token), Call);
    B.SetInsertPoint(Call.getNextNode());
    runtime::leave(B, Token);
  } else {
    leaveBefore(*Call.getNextNode(), Token);
  }
  if (!mayUnwind(Call))
    return;
  if (!SparePad)
    SparePad = &createCleanupPad(F);
  TokensByPad[SparePad][&unwindTo(cast<CallInst>(Call), *SparePad)] = Token;
}

void GuardBuilder::leaveOnUnwinding() {
  for (const auto &[Pad, Tokens] : TokensByPad) {
    IRBuilder<> B(Pad, Pad->begin());
    PHINode *Token = B.CreatePHI(B.getInt32Ty(), Tokens.size());
    for (BasicBlock *From : predecessors(Pad)) {
      Value *Guarded = Tokens.lookup(From->getTerminator());
      Token->addIncoming(Guarded ? Guarded : B.getInt32(0), From);
    }
    B.SetInsertPoint(&*Pad->getFirstInsertionPt());
    runtime::leave(B, Token);
    if (Pad->getSinglePredecessor())
      FoldSingleEntryPHINodes(Pad);
  }
}

static bool switchesFibers(StringRef Name) {
  // Later releases of Boost.Context put C++ functions in front of the two.
  return is_contained({"swapcontext", "jump_fcontext", "ontop_fcontext"},
                      Name) ||
         Name.starts_with("_ZN5boost7context6detail13jump_fcontextE") ||
         Name.starts_with("_ZN5boost7context6detail14ontop_fcontextE");
}

bool returnsByJump(const CallBase &Call) {
  return !Call.isMustTailCall() &&
         (Call.hasFnAttr(Attribute::ReturnsTwice) ||
          Call.getIntrinsicID() == Intrinsic::eh_sjlj_setjmp ||
          switchesFibers(Call.getCalledOperand()->getName()));
}

void restoreNodeAfter(CallBase &Call) {
  IRBuilder<> B(&Call.getFunction()->front().front());
  // Only a volatile variable is sure to outlast a jump.
  Value *Token = B.CreateAlloca(B.getInt32Ty());
  B.SetInsertPoint(&Call);
  B.CreateStore(runtime::save(B), Token, /*isVolatile=*/true);
  auto *Invoke = dyn_cast<InvokeInst>(&Call);
  B.SetInsertPoint(Invoke ? &Invoke->getNormalDest()->front()
                          : Call.getNextNode());
  runtime::leave(B, B.CreateLoad(B.getInt32Ty(), Token, /*isVolatile=*/true));
}

} // namespace numatype
