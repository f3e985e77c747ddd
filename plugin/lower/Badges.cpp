#include "lower/Badges.h"

#include "lower/Calls.h"
#include "lower/Labels.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/Support/Endian.h"
#include "llvm/TargetParser/Triple.h"

namespace numatype {
using namespace llvm;

/// `nopl N(%rsi,%rcx,2)`. The first four bytes are those of any badge, and the
/// last four tell the two apart.
using Badge = std::array<uint8_t, 5>;
static constexpr Badge AsksReceiverFirst = {0x0f, 0x1f, 0x44, 0x4e, 0x01};
static constexpr Badge NeverAsks = {0x0f, 0x1f, 0x44, 0x4e, 0x02};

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

static Asked receiverAmong(AttributeList Attributes) {
  return Asked::argument(firstArgument(Attributes));
}

void awardBadge(Function &F, Asked First) {
  if (!isVirtual(F.getAttributes()) || !canUseBadges(F) ||
      F.hasPrologueData() || !First.includes(receiverAmong(F.getAttributes())))
    return;
  F.setPrologueData(ConstantDataArray::get(
      F.getContext(),
      First == Asked::everything() ? NeverAsks : AsksReceiverFirst));
}

static Value *emitBadgeTest(CallBase &Call) {
  const bool EitherWillDo =
      ownersNeededBy(Call, receiverAmong(Call.getAttributes())).empty();
  const unsigned Offset = EitherWillDo ? 0 : 1;
  IRBuilder<> B(&Call);
  Value *Bytes = B.CreateAlignedLoad(
      B.getInt32Ty(),
      B.CreatePtrAdd(Call.getCalledOperand(), B.getInt64(Offset)), Align(1));
  return B.CreateICmpEQ(
      Bytes, B.getInt32(support::endian::read32le(&NeverAsks[Offset])));
}

void bypassGuardsForBadges(Function &F, Relays &Seldom) {
  for (CallBase *Call : chainedCalls(F)) {
    if (!Call->isIndirectCall() || !isVirtual(Call->getAttributes()) ||
        !canUseBadges(F))
      continue;
    const Chain Owners = ownersNeededBy(*Call, Asked());
    if (Owners.empty())
      continue;
    removeChain(copyCallIf(emitBadgeTest(*Call), *Call));
    Seldom.reroute(*Call, Owners);
  }
}

} // namespace numatype
