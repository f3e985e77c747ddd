#include "lower/InlineAllocation.h"

#include "lower/DirectNew.h"
#include "lower/QuickPaths.h"
#include "lower/Runtime.h"
#include "numatype/detail/abi_layout.hpp"

#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

#include <map>

namespace numatype {
using namespace llvm;

/// By how often each runs for one call of its function, highest first.
using RankedCalls = std::multimap<double, CallBase *, std::greater<>>;

static bool isDelete(const CallBase &Call) {
  const Function *Callee = Call.getCalledFunction();
  return Callee && Callee->isDeclaration() &&
         Callee->getName().starts_with("_Zd") &&
         is_contained(detail::skipped_operators, Callee->getName());
}

static bool canInline(const CallBase &Call, bool OnlyOwned) {
  if (Call.isMustTailCall() || (OnlyOwned && !isOwnedNew(Call)))
    return false;
  if (isOwnedNew(Call) || isPlainNew(Call))
    return QuickPath::mayPop(*Call.getArgOperand(0));
  return isDelete(Call) && isa<CallInst>(Call);
}

/// A `new` of unknown size on a side path is a container's growth, and so rare.
static bool isGrowth(const CallBase &Call, double Frequency) {
  return !isDelete(Call) && !isa<Constant>(Call.getArgOperand(0)) &&
         Frequency < 2.0 / 3;
}

static void findCalls(Function &F, FunctionAnalysisManager &Analyses,
                      bool OnlyOwned, RankedCalls &Found) {
  // Below that are the paths of exceptions, and what is marked as unlikely.
  constexpr double LeastFrequency = 0.01;
  const CallBase *Growth = nullptr;
  for (Instruction &I : instructions(F)) {
    auto *Call = dyn_cast<CallBase>(&I);
    if (!Call || !canInline(*Call, OnlyOwned))
      continue;
    const auto &Blocks = Analyses.getResult<BlockFrequencyAnalysis>(F);
    const double Frequency =
        static_cast<double>(Blocks.getBlockFreq(I.getParent()).getFrequency()) /
        Blocks.getEntryFreq().getFrequency();
    if (isGrowth(*Call, Frequency))
      Growth = Call;
    const bool IsRare =
        Frequency < LeastFrequency || Call == Growth ||
        (Growth &&
         Analyses.getResult<DominatorTreeAnalysis>(F).dominates(Growth, Call));
    if (!IsRare)
      Found.emplace(Frequency, Call);
  }
}

/// Gives \p Call a block of its own, and returns the one that follows it.
static BasicBlock &isolate(CallBase &Call) {
  SplitBlock(Call.getParent(), &Call);
  auto *Invoke = dyn_cast<InvokeInst>(&Call);
  if (!Invoke)
    return *SplitBlock(Call.getParent(), Call.getNextNode());
  BasicBlock *Next = Invoke->getNormalDest();
  return *SplitBlockPredecessors(Next, Call.getParent(), "");
}

static void inlineCall(CallBase &Call) {
  BasicBlock *Before = Call.getParent();
  BasicBlock &After = isolate(Call);
  Before->getTerminator()->eraseFromParent();
  IRBuilder<> B(Before);
  B.SetCurrentDebugLocation(Call.getDebugLoc());
  QuickPath Quick(B, *Call.getParent());
  Value *Second = Call.arg_size() > 1 ? Call.getArgOperand(1) : nullptr;
  if (Call.getType()->isVoidTy()) {
    Quick.push(Call.getArgOperand(0), Second);
  } else {
    Value *Popped = Quick.pop(Call.getArgOperand(0), Second);
    PHINode *Block = PHINode::Create(Call.getType(), 2, "", After.begin());
    Call.replaceAllUsesWith(Block);
    Block->addIncoming(&Call, Call.getParent());
    Block->addIncoming(Popped, B.GetInsertBlock());
  }
  B.CreateBr(&After);
}

void inlineAllocation(Module &M, FunctionAnalysisManager &Analyses,
                      bool OnlyOwned) {
  if (!runtime::hasQuickPaths(M))
    return;
  RankedCalls Calls;
  for (Function &F : M)
    if (!F.hasOptSize() && !F.hasOptNone() && !isNewGate(F))
      findCalls(F, Analyses, OnlyOwned, Calls);
  // About three kilobytes, and a fiftieth of the unit's size.
  const size_t Most = 48 + M.getInstructionCount() / 600;
  const auto End = std::next(Calls.begin(), std::min(Most, Calls.size()));
  for (const auto &[Frequency, Call] : make_range(Calls.begin(), End))
    inlineCall(*Call);
}

} // namespace numatype
