#include "lower/BadgedCalls.h"

#include "lower/Calls.h"
#include "lower/Link.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

namespace numatype {
using namespace llvm;

static void dropQuietTest(const BadgedCall &Call) {
  Call.IfQuiet->setCondition(ConstantInt::getFalse(Call.IfQuiet->getContext()));
  ConstantFoldTerminator(Call.IfQuiet->getParent());
  // The callee has now been loaded on every way to the call.
  auto *Badge = cast<LoadInst>(Call.HasBadge->getOperand(0));
  Call.Unguarded->setCalledOperand(
      cast<Instruction>(Badge->getPointerOperand())->getOperand(0));
}

static void testQuietLast(const BadgedCall &Call) {
  dropQuietTest(Call);
  BasicBlock *Guarded =
      Call.HasBadge->getParent()->getTerminator()->getSuccessor(1);
  Instruction *First = &Guarded->front();
  IRBuilder<> B(First);
  SplitBlockAndInsertIfThen(isQuiet(B), First, /*Unreachable=*/false,
                            unlikely(B), nullptr, nullptr,
                            Call.Unguarded->getParent());
}

static bool isWorthCopying(const Loop &L) {
  constexpr size_t MostInstructions = 40;
  size_t Size = 0;
  for (const BasicBlock *Block : L.blocks())
    Size += Block->sizeWithoutDebug();
  return L.isInnermost() && Size <= MostInstructions && L.isSafeToClone();
}

static void joinExits(const Loop &L, ValueToValueMapTy &Copies) {
  SmallVector<Loop::Edge> Exits;
  L.getExitEdges(Exits);
  for (const auto [From, Exit] : Exits)
    for (PHINode &Result : Exit->phis()) {
      Value *Old = Result.getIncomingValueForBlock(From);
      Value *New = Copies.lookup(Old);
      Result.addIncoming(New ? New : Old, cast<BasicBlock>(Copies[From]));
    }
}

static void addPlacedVersion(Loop &L, ArrayRef<BadgedCall> Calls,
                             DominatorTree &Dominators, LoopInfo &Loops) {
  if (!L.getLoopPreheader() &&
      !InsertPreheaderForLoop(&L, &Dominators, &Loops, nullptr, false))
    return;
  formLCSSA(L, Dominators, &Loops, nullptr);
  BasicBlock *Choice = L.getLoopPreheader();
  BasicBlock *Quiet =
      SplitBlock(Choice, Choice->getTerminator(), &Dominators, &Loops);

  ValueToValueMapTy Copies;
  SmallVector<BasicBlock *> Blocks;
  cloneLoopWithPreheader(Quiet, Choice, &L, Copies, ".placed", &Loops,
                         &Dominators, Blocks);
  remapInstructionsInBlocks(Blocks, Copies);
  joinExits(L, Copies);

  Choice->getTerminator()->eraseFromParent();
  IRBuilder<> B(Choice);
  B.CreateCondBr(isQuiet(B), Quiet, Blocks.front());
  B.SetInsertPoint(Blocks.front()->getTerminator());
  for (const BadgedCall &Call : Calls) {
    Call.IfQuiet->setMetadata(
        LLVMContext::MD_prof,
        MDBuilder(B.getContext()).createLikelyBranchWeights());
    auto *HasBadge = cast<Instruction>(Copies[Call.HasBadge]);
    // Only with a register is a comparison fused with its branch.
    HasBadge->setOperand(1, inRegister(B, HasBadge->getOperand(1)));
    dropQuietTest({cast<BranchInst>(Copies[Call.IfQuiet]), HasBadge,
                   cast<CallBase>(Copies[Call.Unguarded])});
  }
  // With its tests it is too long to fit a cache line by luck. A loop's own
  // hint is lost when its end is duplicated.
  B.CreateCall(InlineAsm::get(FunctionType::get(B.getVoidTy(), false),
                              ".p2align 6", "", /*hasSideEffects=*/true))
      ->setDoesNotThrow();
  Dominators.recalculate(*Choice->getParent());
}

void favourPlacedCode(ArrayRef<BadgedCall> Calls, bool ExpectsPlacing) {
  if (Calls.empty())
    return;
  DominatorTree Dominators(*Calls.front().IfQuiet->getFunction());
  LoopInfo Loops(Dominators);
  MapVector<Loop *, SmallVector<BadgedCall>> ByShortLoop;
  SmallVector<BadgedCall> Others;
  for (const BadgedCall &Call : Calls) {
    // A call that cannot return is no part of the loop around it.
    Loop *L = Loops.getLoopFor(Call.Unguarded->getParent());
    (L && isWorthCopying(*L) ? ByShortLoop[L] : Others).push_back(Call);
  }
  for (const auto &[L, Inside] : ByShortLoop)
    addPlacedVersion(*L, Inside, Dominators, Loops);
  if (ExpectsPlacing)
    for_each(Others, testQuietLast);
}

} // namespace numatype
