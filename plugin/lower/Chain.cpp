#include "lower/Chain.h"

#include "lower/Rename.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"

namespace numatype {
using namespace llvm;

static constexpr uint32_t ChainTag = LLVMContext::OB_deopt;

SmallVector<CallBase *> chainedCalls(Function &F) {
  SmallVector<CallBase *> Calls;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallBase>(&I))
      if (Call->getOperandBundle(ChainTag))
        Calls.push_back(Call);
  return Calls;
}

ArrayRef<Use> chainOperands(const CallBase &Call) {
  const std::optional<OperandBundleUse> Bundle =
      Call.getOperandBundle(ChainTag);
  return Bundle ? Bundle->Inputs : ArrayRef<Use>();
}

Chain chainOf(const CallBase &Call) { return Chain(chainOperands(Call)); }

static CallBase *takeOver(CallBase &Old, CallBase &New) {
  if (&Old == &New)
    return &Old;
  New.copyMetadata(Old);
  New.takeName(&Old);
  Old.replaceAllUsesWith(&New);
  Old.eraseFromParent();
  return &New;
}

CallBase *setChain(CallBase &Call, const Chain &Owners) {
  CallBase *Bare = removeChain(Call);
  const OperandBundleDef Bundle("deopt", ArrayRef<Value *>(Owners));
  return takeOver(*Bare, *CallBase::addOperandBundle(Bare, ChainTag, Bundle,
                                                     Bare->getIterator()));
}

CallBase *removeChain(CallBase &Call) {
  return takeOver(Call, *CallBase::removeOperandBundle(&Call, ChainTag,
                                                       Call.getIterator()));
}

void addOutermost(CallBase &Call, Value *Owner) {
  Chain Owners{Owner};
  append_range(Owners, chainOperands(Call));
  setChain(Call, Owners);
}

Value *barrier(LLVMContext &Context) { return ConstantInt::getTrue(Context); }

bool isBarrier(const Value &Owner) { return !Owner.getType()->isPointerTy(); }

Function *rewrittenCallee(const CallBase &Call) {
  auto *Callee = dyn_cast<Function>(
      Call.getCalledOperand()->stripPointerCastsAndAliases());
  if (!Callee || Callee->getFunctionType() != Call.getFunctionType())
    return nullptr;
  // The linker may prefer another copy of a weak function. Most inline
  // functions are safe from that, because they get a name of their own.
  const bool Replaceable = Callee->isDeclarationForLinker() ||
                           Callee->isInterposable() ||
                           Callee->hasWeakLinkage() || keepsItsName(*Callee);
  return Replaceable ? nullptr : Callee;
}

} // namespace numatype
