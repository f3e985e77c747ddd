#include "lower/LowerChains.h"

#include "Marks.h"
#include "lower/Badges.h"
#include "lower/DirectNew.h"
#include "lower/FirstAsked.h"
#include "lower/Guards.h"
#include "lower/Handover.h"
#include "lower/Receivers.h"
#include "lower/Recursion.h"
#include "lower/Relays.h"

#include "llvm/IR/ValueHandle.h"
#include "llvm/Support/PrettyStackTrace.h"

namespace numatype {
using namespace llvm;

namespace {

struct OwnedCall {
  CallBase *Call;
  /// An owner may be the result of another call, which lowering replaces.
  SmallVector<WeakTrackingVH, 2> Owners;
};

} // namespace

/// The calls that are left to need their owners, last first: in that order,
/// splitting a block moves each instruction only once.
static SmallVector<OwnedCall> takeChains(Function &F, const FirstAsked &Known,
                                         Relays &Seldom) {
  SmallVector<OwnedCall> Owned;
  const SmallVector<CallBase *> Calls = chainedCalls(F);
  for (CallBase *Call : reverse(Calls)) {
    Chain Needed = ownersNeededBy(*Call, Known.ofCallee(*Call));
    if (bypassGuardForBadge(*Call) && Seldom.reroute(*Call, Needed))
      continue;
    if (handOver(*Call, Needed))
      Needed.clear();
    else if (lacksReceiver(*Call))
      addReceiver(*Call, Needed);
    OwnedCall Entry{nullptr, {Needed.begin(), Needed.end()}};
    // A `new` is about to be replaced in any case.
    Entry.Call =
        isPlainNew(*Call) && !Needed.empty() ? Call : removeChain(*Call);
    if (!Needed.empty())
      Owned.push_back(std::move(Entry));
  }
  return Owned;
}

/// Returns whether \p F now calls the runtime.
static bool lowerFunction(Function &F, const FirstAsked &Known,
                          Relays &Seldom) {
  const PrettyStackTraceFormat Crash("numatype: lowering function '%s'",
                                     F.getName().str().c_str());
  awardBadge(F, Known.of(&F));
  const SmallVector<OwnedCall> Owned = takeChains(F, Known, Seldom);
  // Code generation takes more than linear time over a huge function.
  constexpr size_t MostFastCalls = 200;
  const Tuning For = F.hasOptNone() || Owned.size() > MostFastCalls
                         ? Tuning::Size
                         : Tuning::Speed;
  GuardBuilder Guards(F, For);
  for (const OwnedCall &Entry : Owned) {
    const Chain Owners(Entry.Owners.begin(), Entry.Owners.end());
    if (isPlainNew(*Entry.Call))
      newFor(*Entry.Call, Owners);
    else
      Guards.guardCall(*Entry.Call, Owners);
  }
  Guards.leaveOnUnwinding();
  return !Owned.empty();
}

SmallVector<Function *> lowerChains(Module &M) {
  defineMarkers(M);
  const FirstAsked Known(M);
  SmallVector<Function *> Placing = takeHandovers(M, Known);
  passOwnersDownRecursion(M, Known);
  Relays Seldom;
  for (Function &F : M)
    if (!F.isDeclaration() && lowerFunction(F, Known, Seldom))
      Placing.push_back(&F);
  for (Function &F : M)
    F.removeFnAttr(marks::OnlyIfPrebuilt);
  return Placing;
}

} // namespace numatype
