#include "lower/Badges.h"

#include "lower/Calls.h"
#include "lower/Labels.h"
#include "lower/Link.h"
#include "lower/Runtime.h"

#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

namespace numatype {
using namespace llvm;

/// Two words, which on x86-64 are one no-op. On AArch64 the first is no
/// instruction at all. It is the same in either of the first two badges.
using Badge = std::array<uint32_t, 2>;
static constexpr Badge AsksReceiverFirst = {0x4e841f0f, 0x6d756e01};
static constexpr Badge NeverAsks = {0x4e841f0f, 0x6d756e02};
static constexpr Badge TakesOwnerOver = {0x4f841f0f, 0x6d756e03};

/// A function with a badge starts just after it, and so has this bit set in its
/// address. For any function that has, the bytes before it are on its own page.
static constexpr uint64_t BadgeSize = sizeof(Badge);

/// Not if code may be unreadable, or pointers to it are signed.
static bool mayReadCallees(const Function &F) {
  return runtime::hasQuickPaths(*F.getParent()) && !F.hasOptNone() &&
         !F.hasFnAttribute("ptrauth-calls") &&
         !F.getFnAttribute("target-features")
              .getValueAsString()
              .contains("+execute-only");
}

static bool canUseBadges(const Function &F) {
  return mayReadCallees(F) && !F.hasOptSize();
}

/// Tracers and control-flow checks have their own use for those bytes, and they
/// would undo an alignment that the user has asked for.
static bool hasRoomBefore(const Function &F) {
  return !F.hasPrefixData() && F.getAlign().valueOrOne() <= BadgeSize &&
         !F.hasFnAttribute("patchable-function-prefix") &&
         !F.hasMetadata(LLVMContext::MD_kcfi_type) &&
         !F.hasMetadata(LLVMContext::MD_func_sanitize);
}

static void award(Function &F, const Badge &Earned) {
  if (!canUseBadges(F) || !hasRoomBefore(F))
    return;
  F.setPrefixData(ConstantDataArray::get(F.getContext(), Earned));
  // A short function then still tends to lie in one cache line.
  F.setAlignment(Align(4 * BadgeSize));
}

void awardBadge(Function &F, Asked First) {
  if (isVirtual(F.getAttributes()) &&
      First.includes(Asked::receiverAmong(F.getAttributes())))
    award(F, First == Asked::everything() ? NeverAsks : AsksReceiverFirst);
}

void awardHandoverBadge(Function &F) { award(F, TakesOwnerOver); }

/// Goes to \p Copy, in place of \p Call, if the callee has that word of a
/// badge.
static Instruction *bypassGuard(CallBase &Call, CallBase &Copy,
                                const Badge &Wanted, unsigned Word) {
  BasicBlock *Aligned = Call.getParent();
  BasicBlock *Guarded = SplitBlock(Aligned, &Call);
  BasicBlock *Read =
      BasicBlock::Create(Call.getContext(), "", Call.getFunction(), Guarded);
  Aligned->getTerminator()->eraseFromParent();
  MDNode *Likely = MDBuilder(Call.getContext()).createLikelyBranchWeights();

  IRBuilder<> B(Aligned);
  B.SetCurrentDebugLocation(Call.getDebugLoc());
  Value *Callee = Call.getCalledOperand();
  B.CreateCondBr(B.CreateIsNotNull(B.CreateAnd(
                     B.CreatePtrToInt(Callee, B.getInt64Ty()), BadgeSize)),
                 Read, Guarded, Likely);
  B.SetInsertPoint(Read);
  Value *Address =
      B.CreatePtrAdd(Callee, B.getInt64(Word * sizeof(uint32_t) - BadgeSize));
  LoadInst *Found = loadState(B, B.getInt32Ty(), Address);
  Found->setAlignment(Align(1));
  Value *Matches = B.CreateICmpEQ(Found, B.getInt32(Wanted[Word]));
  B.CreateCondBr(Matches, Copy.getParent(), Guarded, Likely);
  return cast<Instruction>(Matches);
}

Instruction *bypassGuardForBadge(CallBase &Call, CallBase &Copy) {
  if (!Call.isIndirectCall() || !isVirtual(Call.getAttributes()) ||
      !canUseBadges(*Call.getFunction()))
    return nullptr;
  return bypassGuard(Call, Copy, NeverAsks, isSparedByReceiver(Call) ? 0 : 1);
}

void bypassGuardForHandoverBadge(CallBase &Call) {
  if (mayReadCallees(*Call.getFunction()))
    bypassGuard(Call,
                *removeChain(
                    copyCallIf(ConstantInt::getFalse(Call.getContext()), Call)),
                TakesOwnerOver, 0);
}

} // namespace numatype
