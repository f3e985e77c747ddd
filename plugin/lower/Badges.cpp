#include "lower/Badges.h"

#include "lower/Calls.h"
#include "lower/Labels.h"
#include "lower/Receivers.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/Support/Endian.h"
#include "llvm/TargetParser/Triple.h"

namespace numatype {
using namespace llvm;

/// `nopl N(%rsi,%rcx,2)`. The first four bytes are those of either badge, and
/// the last four tell the two apart.
using Badge = std::array<uint8_t, 5>;
static constexpr Badge AsksReceiverFirst = {0x0f, 0x1f, 0x44, 0x4e, 0x01};
static constexpr Badge NeverAsks = {0x0f, 0x1f, 0x44, 0x4e, 0x02};

/// `nopl 3(%rdi,%rcx,2)`, which passes for neither.
static constexpr Badge TakesOwnerOver = {0x0f, 0x1f, 0x44, 0x4f, 0x03};

/// Tracers and control-flow checks have their own use for a function's start.
static bool canUseBadges(const Function &F) {
  const Module &M = *F.getParent();
  const auto Has = [&](StringRef Name) { return F.hasFnAttribute(Name); };
  return Triple(M.getTargetTriple()).getArch() == Triple::x86_64 &&
         !M.getModuleFlag("cf-protection-branch") && !F.hasOptSize() &&
         !F.hasOptNone() && !F.hasFnAttribute(Attribute::Naked) &&
         none_of(std::array{"patchable-function", "patchable-function-entry",
                            "fentry-call", "function-instrument",
                            "xray-instruction-threshold"},
                 Has);
}

static void award(Function &F, const Badge &Earned) {
  if (canUseBadges(F) && !F.hasPrologueData())
    F.setPrologueData(ConstantDataArray::get(F.getContext(), Earned));
}

void awardBadge(Function &F, Asked First) {
  if (isVirtual(F.getAttributes()) &&
      First.includes(Asked::receiverAmong(F.getAttributes())))
    award(F, First == Asked::everything() ? NeverAsks : AsksReceiverFirst);
}

void awardHandoverBadge(Function &F) { award(F, TakesOwnerOver); }

/// Skips the guard if the callee has four bytes of \p Wanted, from \p Offset
/// on.
static void bypassGuard(CallBase &Call, const Badge &Wanted, unsigned Offset) {
  IRBuilder<> B(&Call);
  Value *Bytes = B.CreateAlignedLoad(
      B.getInt32Ty(),
      B.CreatePtrAdd(Call.getCalledOperand(), B.getInt64(Offset)), Align(1));
  Value *Found = B.CreateICmpEQ(
      Bytes, B.getInt32(support::endian::read32le(&Wanted[Offset])));
  removeChain(copyCallIf(Found, Call));
}

bool bypassGuardForBadge(CallBase &Call) {
  if (!Call.isIndirectCall() || !isVirtual(Call.getAttributes()) ||
      !canUseBadges(*Call.getFunction()) ||
      (ownersNeededBy(Call, Asked()).empty() && !lacksReceiver(Call)))
    return false;
  const bool EitherWillDo =
      ownersNeededBy(Call, Asked::receiverAmong(Call.getAttributes())).empty();
  bypassGuard(Call, NeverAsks, EitherWillDo ? 0 : 1);
  return true;
}

void bypassGuardForHandoverBadge(CallBase &Call) {
  if (canUseBadges(*Call.getFunction()))
    bypassGuard(Call, TakesOwnerOver, 0);
}

} // namespace numatype
