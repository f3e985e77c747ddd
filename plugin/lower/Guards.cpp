#include "lower/Guards.h"

#include "lower/Calls.h"
#include "lower/Runtime.h"

#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

namespace numatype {
using namespace llvm;

/// Most guards change nothing, so the usual path tests the token itself.
static void leaveBefore(Instruction &Next, Value *Token) {
  IRBuilder<> B(&Next);
  if (!Next.getParent()->isLandingPad())
    B.SetInsertPoint(SplitBlockAndInsertIfThen(
        B.CreateIsNotNull(Token), &Next, /*Unreachable=*/false,
        MDBuilder(B.getContext()).createUnlikelyBranchWeights()));
  runtime::leave(B, Token);
}

static void leaveOnEdge(BasicBlock &From, BasicBlock &To, Value *Token) {
  BasicBlock *Edge = To.getUniquePredecessor()
                         ? &To
                         : SplitBlockPredecessors(&To, &From, ".leave");
  leaveBefore(*Edge->getFirstInsertionPt(), Token);
}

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

void GuardBuilder::guardCall(CallBase &Call, const Chain &Owners) {
  IRBuilder<> B(&Call);
  Value *Token = runtime::enter(B, Owners);
  if (auto *Invoke = dyn_cast<InvokeInst>(&Call)) {
    leaveOnEdge(*Invoke->getParent(), *Invoke->getNormalDest(), Token);
    leaveOnEdge(*Invoke->getParent(), *Invoke->getUnwindDest(), Token);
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
  leaveIfThrows(cast<CallInst>(Call), Token);
}

void GuardBuilder::leaveIfThrows(CallInst &Call, Value *Token) {
  if (Call.doesNotThrow() || F.doesNotThrow())
    return;
  PHINode &Unwinding = unwindingToken();
  Unwinding.addIncoming(Token, Call.getParent());
  changeToInvokeAndSplitBasicBlock(&Call, Unwinding.getParent());
}

PHINode &GuardBuilder::unwindingToken() {
  if (UnwindingToken)
    return *UnwindingToken;
  IRBuilder<> B(BasicBlock::Create(F.getContext(), "unwind.leave", &F));
  if (!F.hasPersonalityFn()) {
    FunctionCallee Personality = F.getParent()->getOrInsertFunction(
        "__gxx_personality_v0",
        FunctionType::get(B.getInt32Ty(), /*isVarArg=*/true));
    F.setPersonalityFn(cast<Constant>(Personality.getCallee()));
  }
  UnwindingToken = B.CreatePHI(B.getInt32Ty(), 1);
  LandingPadInst *Exception =
      B.CreateLandingPad(StructType::get(B.getPtrTy(), B.getInt32Ty()), 0);
  Exception->setCleanup(true);
  runtime::leave(B, UnwindingToken);
  B.CreateResume(Exception);
  return *UnwindingToken;
}

} // namespace numatype
