#include "lower/AttachChains.h"

#include "Marks.h"
#include "lower/Chain.h"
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

static bool needsChain(const CallBase &Call, bool MayBeAllocating) {
  // Nothing may follow these calls, or they may come back twice.
  if (Call.isInlineAsm() || isa<IntrinsicInst>(Call) || Call.isMustTailCall() ||
      Call.hasFnAttr(Attribute::ReturnsTwice))
    return false;
  if (Call.isIndirectCall())
    return (MayBeAllocating ||
            hasLabel(Call.getAttributes(), marks::OwnerArgument)) &&
           !hasLabel(Call.getAttributes(), marks::QuietOverrides);
  return hasLabel(Call.getAttributes(), marks::Allocates) ||
         (isOperatorNew(Call.getCalledOperand()->getName()) &&
          Call.hasFnAttr(Attribute::Builtin));
}

/// The owner that a function's label picks from \p Arguments, if it has one.
template <class Range>
static Value *emitOwnerArgument(IRBuilderBase &B, AttributeList Attributes,
                                Range Arguments) {
  const std::optional<LabelValues> Label =
      findLabel(Attributes, marks::OwnerArgument);
  if (!Label)
    return nullptr;
  const int64_t Index = firstArgument(Attributes) + (*Label)[0];
  if (Index >= size(Arguments))
    return nullptr;
  Value *Argument = *std::next(Arguments.begin(), Index);
  if (Argument->getType() != B.getPtrTy())
    return nullptr;
  return B.CreatePtrAdd(Argument, B.getInt64((*Label)[1]));
}

static Value *emitOwnOwner(Function &F) {
  if (hasLabel(F.getAttributes(), marks::Free))
    return nullptr;
  IRBuilder<> B(&F.getEntryBlock(),
                F.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  return emitOwnerArgument(B, F.getAttributes(), make_pointer_range(F.args()));
}

static Value *emitReceiver(CallBase &Call) {
  // A body that we compile names its own owner.
  if (rewrittenCallee(Call))
    return nullptr;
  IRBuilder<> B(&Call);
  return emitOwnerArgument(B, Call.getAttributes(), Call.args());
}

void attachChains(Function &F) {
  const Regions Marked(F, emitOwnOwner(F));
  const bool Allocates = hasLabel(F.getAttributes(), marks::Allocates);
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    auto *Call = dyn_cast<CallBase>(&I);
    if (!Call || !needsChain(*Call, Allocates || Marked.contain(*Call)))
      continue;
    Chain Owners = Marked.ownersOf(*Call);
    if (Value *Receiver = emitReceiver(*Call))
      Owners.push_back(Receiver);
    setChain(*Call, Owners);
  }
}

} // namespace numatype
