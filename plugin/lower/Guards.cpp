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

/// A lone owner that is chosen to be null, as by a marker, changes nothing.
static Value *enterBefore(CallBase &Call, const Chain &Owners) {
  IRBuilder<> B(&Call);
  auto *Choice = dyn_cast<SelectInst>(Owners.front());
  if (Owners.size() > 1 || !Choice ||
      !isa<ConstantPointerNull>(Choice->getFalseValue()))
    return runtime::enter(B, Owners);
  BasicBlock *Before = Call.getParent();
  B.SetInsertPoint(SplitBlockAndInsertIfThen(Choice->getCondition(), &Call,
                                             /*Unreachable=*/false));
  PHINode *Token = PHINode::Create(B.getInt32Ty(), 2, "", Call.getIterator());
  Token->addIncoming(B.getInt32(0), Before);
  Token->addIncoming(runtime::enter(B, Choice->getTrueValue()),
                     B.GetInsertBlock());
  return Token;
}

void GuardBuilder::guardCall(CallBase &Call, const Chain &Owners) {
  Value *Token = enterBefore(Call, Owners);
  IRBuilder<> B(&Call);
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

bool returnsByJump(const CallBase &Call) {
  return !Call.isMustTailCall() &&
         (Call.hasFnAttr(Attribute::ReturnsTwice) ||
          Call.getIntrinsicID() == Intrinsic::eh_sjlj_setjmp ||
          Call.getCalledOperand()->getName() == "swapcontext");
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
