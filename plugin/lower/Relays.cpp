#include "lower/Relays.h"

#include "Marks.h"
#include "lower/Calls.h"

namespace numatype {
using namespace llvm;

/// How any other value is passed may depend on the caller's target features.
static bool canRelay(const CallBase &Call) {
  const auto IsPlain = [](const Type *T) {
    return T->isIntOrPtrTy() || T->isVoidTy();
  };
  return Call.getCallingConv() == CallingConv::C &&
         !Call.getFunctionType()->isVarArg() && !Call.hasByValArgument() &&
         Call.getNumOperandBundles() == 1 &&
         all_of(Call.getFunctionType()->subtypes(), IsPlain);
}

/// It takes the call's arguments, then the callee, then the owners.
static Function *createRelay(CallBase &Model, unsigned OwnerCount) {
  Function *Relay = Function::createWithDefaultAttr(
      withMorePointers(*Model.getFunctionType(), 1 + OwnerCount),
      GlobalValue::InternalLinkage, 0, "numatype.relay", Model.getModule());
  LLVMContext &Context = Model.getContext();
  Relay->setAttributes(
      Model.getAttributes().removeFnAttributes(Context).addFnAttributes(
          Context, AttrBuilder(Context, Relay->getAttributes().getFnAttrs())));
  Relay->addFnAttr(Attribute::NoInline);

  const SmallVector<Value *> Given(make_pointer_range(Relay->args()));
  CallInst *Call =
      CallInst::Create(Model.getFunctionType(), Given[Model.arg_size()],
                       ArrayRef(Given).take_front(Model.arg_size()));
  Call->setAttributes(Model.getAttributes());
  returnResultOf(*Call, *Relay);
  setChain(*Call, Chain(ArrayRef(Given).take_back(OwnerCount)));
  return Relay;
}

bool Relays::reroute(CallBase &Call, const Chain &Owners) {
  if (!canRelay(Call))
    return false;
  // The badge has been looked for already.
  Call.removeFnAttr(marks::Virtual);
  Function *&Relay =
      BySignatureAndOwners[{Call.getFunctionType(), Call.getAttributes()}]
                          [Owners.size()];
  if (!Relay)
    Relay = createRelay(Call, Owners.size());
  SmallVector<Value *> Extra{Call.getCalledOperand()};
  append_range(Extra, Owners);
  extendCall(Call, *Relay, Extra);
  return true;
}

} // namespace numatype
