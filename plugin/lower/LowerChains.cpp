#include "lower/LowerChains.h"

#include "lower/BadgedCalls.h"
#include "lower/Badges.h"
#include "lower/DirectNew.h"
#include "lower/FirstAsked.h"
#include "lower/Gates.h"
#include "lower/Guards.h"
#include "lower/Handover.h"
#include "lower/Quiet.h"
#include "lower/Receivers.h"
#include "lower/Recursion.h"
#include "lower/Relays.h"
#include "lower/Rename.h"
#include "lower/Runtime.h"

#include "llvm/Support/PrettyStackTrace.h"

namespace numatype {
using namespace llvm;

namespace {

class FunctionLowering {
public:
  FunctionLowering(Function &F, const FirstAsked &Known, Gates &Shared)
      : F(F), Known(Known), Shared(Shared), Calls(chainedCalls(F)),
        For(F.hasOptNone() || Calls.size() > MostFastCalls ? Tuning::Size
                                                           : Tuning::Speed),
        Guards(F, For) {}

  /// Returns whether the function now calls the runtime.
  bool run(bool ExpectsPlacing);

private:
  /// Code generation takes more than linear time over a huge function.
  static constexpr size_t MostFastCalls = 1000;

  bool lower(CallBase &Call);
  bool moveGuardAway(CallBase &Call, const Chain &Needed);

  Function &F;
  const FirstAsked &Known;
  Gates &Shared;
  const SmallVector<CallBase *> Calls;
  const Tuning For;
  GuardBuilder Guards;
  SmallVector<BadgedCall> Badged;
};

} // namespace

/// The owners of the guard that \p Call needs in the end, if any.
static Chain ownersToGuardWith(CallBase &Call, Chain Needed) {
  if (handOver(Call, Needed))
    return {};
  if (lacksReceiver(Call))
    addReceiver(Call, Needed);
  return Needed;
}

/// Even while quiet, a gate saves registers if it has to pick among owners, and
/// widens a narrow integer again.
static bool hasLeanGate(const CallBase &Call, const Chain &Needed) {
  return Needed.size() + lacksReceiver(Call) <= 2 &&
         none_of(Call.args(), [](const Value *Argument) {
           return Argument->getType()->isIntegerTy() &&
                  Argument->getType()->getIntegerBitWidth() < 32;
         });
}

/// Returns whether \p Call was replaced. If not, it now seldom runs.
bool FunctionLowering::moveGuardAway(CallBase &Call, const Chain &Needed) {
  const bool IsDirect = !Call.isIndirectCall();
  const bool FitsRelay = canRelay(Call, Needed.size() + lacksReceiver(Call));
  if (IsDirect &&
      ((FitsRelay && hasLeanGate(Call, Needed)) || For == Tuning::Size) &&
      Shared.reroute(Call, Needed))
    return true;
  if (For == Tuning::Size)
    return false;
  CallBase &Copy = copyForQuiet(Call);
  auto *IfQuiet = cast<BranchInst>(
      Copy.getParent()->getSinglePredecessor()->getTerminator());
  Instruction *HasBadge = bypassGuardForBadge(Call, Copy);
  // Its two ways meet at one call, so neither has to be favoured.
  if (HasBadge)
    IfQuiet->setMetadata(LLVMContext::MD_prof, nullptr);
  // A callee that makes its result for its caller seldom has that badge.
  if (HasBadge && !lacksReceiver(Call))
    Badged.push_back({IfQuiet, HasBadge, &Copy});
  if (IsDirect || !FitsRelay || lacksReceiver(Call))
    return Shared.reroute(Call, Needed);
  relay(Call, Needed);
  return true;
}

/// Returns whether \p Call needed its owners.
bool FunctionLowering::lower(CallBase &Call) {
  const Chain Needed = ownersNeededBy(Call, Known.ofCallee(Call));
  if (Needed.empty() && !lacksReceiver(Call)) {
    removeChain(Call);
    return false;
  }
  if (isPlainNew(Call)) {
    newFor(Call, Needed);
    return true;
  }
  // A debugger would step over a gate, and so over the callee.
  if (!F.hasOptNone() && moveGuardAway(Call, Needed))
    return true;
  const Chain Owners = ownersToGuardWith(Call, Needed);
  CallBase &Bare = *removeChain(Call);
  if (!Owners.empty())
    Guards.guardCall(Bare, Owners);
  return true;
}

bool FunctionLowering::run(bool ExpectsPlacing) {
  const PrettyStackTraceFormat Crash("numatype: lowering function '%s'",
                                     F.getName().str().c_str());
  awardBadge(F, Known.of(&F));
  bool IsPlacing = false;
  // In this order, splitting a block moves each instruction only once.
  for (CallBase *Call : reverse(Calls))
    IsPlacing |= lower(*Call);
  Guards.leaveOnUnwinding();
  if (For == Tuning::Speed)
    skipQueriesWhileQuiet(F);
  favourPlacedCode(Badged, ExpectsPlacing);
  return IsPlacing;
}

static void guardInGate(CallBase &Chained) {
  Function &Gate = *Chained.getFunction();
  const Chain Owners = ownersToGuardWith(Chained, chainOf(Chained));
  CallBase &Call = *removeChain(Chained);
  if (Owners.empty())
    return;
  if (canRelay(Call, Owners.size()))
    return relay(Call, Owners);
  GuardBuilder Guard(Gate, Tuning::Speed);
  Guard.guardCall(Call, Owners);
  Guard.leaveOnUnwinding();
}

void lowerChains(Module &M, const marks::UnitCoverage &Coverage) {
  const FirstAsked Known(M);
  defineMarkers(M, Known);
  SmallVector<Function *> Placing = takeHandovers(M, Known);
  passOwnersDownRecursion(M, Known);
  Gates Shared;
  for (Function *F : to_vector(make_pointer_range(M)))
    if (!F->isDeclaration() &&
        FunctionLowering(*F, Known, Shared).run(Coverage.PlacesAnything))
      Placing.push_back(F);
  renameInlineFunctions(Placing, runtime::functionsThatRehome(M), Coverage);

  // Only now, or the address that a relay is given would be that of the alias.
  for (CallBase *Call : Shared.calls()) {
    if (CallBase *ToRewritten = copyForMarker(*Call))
      guardInGate(*ToRewritten);
    guardInGate(*Call);
  }
  runtime::pinNodeCalls(M);
  for (Function &F : M)
    F.removeFnAttr(marks::OnlyIfPrebuilt);
}

} // namespace numatype
