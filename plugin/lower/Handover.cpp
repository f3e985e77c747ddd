#include "lower/Handover.h"

#include "lower/Badges.h"
#include "lower/Labels.h"
#include "lower/Receivers.h"
#include "lower/Runtime.h"

namespace numatype {
using namespace llvm;

static constexpr StringLiteral TakesHandover = "numatype_takes_handover";

static bool shouldTakeHandover(const Function &F, Asked First) {
  // A guaranteed tail call has no chain to carry the owner any further.
  return !F.isDeclarationForLinker() && isVirtual(F.getAttributes()) &&
         isOnlyIfPrebuilt(F.getAttributes()) &&
         !First.includes(Asked::receiverAmong(F.getAttributes())) &&
         none_of(F, [](const BasicBlock &Block) {
           return Block.getTerminatingMustTailCall();
         });
}

SmallVector<Function *> takeHandovers(Module &M, const FirstAsked &Known) {
  SmallVector<Function *> Taking;
  for (Function &F : M) {
    if (!shouldTakeHandover(F, Known.of(&F)))
      continue;
    IRBuilder<> B(&*F.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
    Value *Owner = runtime::takeOver(B, &F);
    for (CallBase *Call : chainedCalls(F))
      addOutermost(*Call, Owner);
    F.addFnAttr(TakesHandover);
    awardHandoverBadge(F);
    Taking.push_back(&F);
  }
  return Taking;
}

bool handOver(CallBase &Call, const Chain &Owners) {
  const Function *Callee = rewrittenCallee(Call);
  if (Callee ? Owners.empty() || !Callee->hasFnAttribute(TakesHandover)
             : !Call.isIndirectCall() || !lacksReceiver(Call))
    return false;
  IRBuilder<> B(&Call);
  runtime::handOver(B, Call.getCalledOperand(), Owners);
  if (!Callee)
    bypassGuardForHandoverBadge(Call);
  return Callee != nullptr;
}

} // namespace numatype
