#include "lower/AttachChains.h"

#include "Marks.h"
#include "lower/Announcements.h"
#include "lower/Chain.h"
#include "lower/Guards.h"
#include "lower/Labels.h"
#include "lower/Regions.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

namespace numatype {
using namespace llvm;

static bool isOperatorNew(StringRef Name) {
  return Name.starts_with("_Znw") || Name.starts_with("_Zna");
}

/// Clang makes these calls itself, so they have no labels.
static bool runsOpenMPCode(StringRef Name) {
  return Name.starts_with("__kmpc_fork_") || Name == "__kmpc_omp_task" ||
         Name.starts_with("__kmpc_taskloop") || Name.contains(".omp_outlined");
}

static bool needsChain(const CallBase &Call, bool MayBeAllocating) {
  // Nothing may follow these calls, or other code runs before they come back.
  if (Call.isInlineAsm() || isa<IntrinsicInst>(Call) || Call.isMustTailCall() ||
      returnsByJump(Call))
    return false;
  if (Call.isIndirectCall())
    return (MayBeAllocating ||
            hasLabel(Call.getAttributes(), marks::OwnerArgument)) &&
           !hasLabel(Call.getAttributes(), marks::QuietOverrides);
  const StringRef Callee = Call.getCalledOperand()->getName();
  return hasLabel(Call.getAttributes(), marks::Allocates) ||
         (isOperatorNew(Callee) && Call.hasFnAttr(Attribute::Builtin)) ||
         (MayBeAllocating && runsOpenMPCode(Callee));
}

/// A thunk has the labels of the method that it leads to.
static bool isThunk(const Function &F) {
  const StringRef Prefix = F.getName().take_front(4);
  return !F.isVarArg() &&
         (Prefix == "_ZTh" || Prefix == "_ZTv" || Prefix == "_ZTc");
}

static Value *emitOwnOwner(Function &F) {
  const std::optional<OwnerInArgument> Own = ownerArgument(F);
  if (!Own || hasLabel(F.getAttributes(), marks::Free) ||
      (isThunk(F) && hasLabel(F.getAttributes(), marks::OnlyIfPrebuilt)))
    return nullptr;
  IRBuilder<> B(&*F.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  return Own->emit(B);
}

static Value *emitReceiver(CallBase &Call) {
  const std::optional<OwnerInArgument> Receiver = ownerArgument(Call);
  // A body that we compile names its own owner. See also Receivers.h.
  if (!Receiver || rewrittenCallee(Call) ||
      hasLabel(Call.getAttributes(), marks::OnlyIfPrebuilt))
    return nullptr;
  IRBuilder<> B(&Call);
  return Receiver->emit(B);
}

void attachChains(Function &F) {
  const Regions Marked(F, emitOwnOwner(F));
  const bool Allocates = hasLabel(F.getAttributes(), marks::Allocates);
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    auto *Call = dyn_cast<CallBase>(&I);
    if (!Call)
      continue;
    announce(*Call);
    if (returnsByJump(*Call))
      restoreNodeAfter(*Call);
    if (!needsChain(*Call, Allocates || Marked.contain(*Call)))
      continue;
    Chain Owners = Marked.ownersOf(*Call);
    if (Value *Receiver = emitReceiver(*Call))
      Owners.push_back(Receiver);
    setChain(*Call, Owners);
  }
}

} // namespace numatype
