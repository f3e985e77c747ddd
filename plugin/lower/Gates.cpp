#include "lower/Gates.h"

#include "Marks.h"
#include "lower/Calls.h"
#include "lower/Link.h"
#include "lower/Receivers.h"
#include "lower/StringRoom.h"

#include "llvm/Transforms/Utils/BasicBlockUtils.h"

namespace numatype {
using namespace llvm;

/// Those of \p Call that hold for any call which shares its gate.
static AttributeList sharedAttributes(const CallBase &Call) {
  LLVMContext &Context = Call.getContext();
  AttrBuilder OfFunction(Context);
  OfFunction.addAttribute(Attribute::NoBuiltin);
  if (!mayUnwind(Call))
    OfFunction.addAttribute(Attribute::NoUnwind);
  if (lacksReceiver(Call))
    OfFunction.addAttribute(Call.getFnAttr(marks::OnlyIfPrebuilt));
  return passingAttributes(Call).addFnAttributes(Context, OfFunction);
}

static Function &declareGate(CallBase &Model, unsigned ExtraCount) {
  auto *Callee = dyn_cast<GlobalValue>(Model.getCalledOperand());
  const StringRef Stem = Callee ? Callee->getName() : "numatype";
  Function &Gate = *Function::createWithDefaultAttr(
      withMorePointers(*Model.getFunctionType(), ExtraCount),
      GlobalValue::InternalLinkage, 0, Stem.split('@').first + ".gate",
      Model.getModule());
  // The linker may discard a local callee along with all of its callers.
  if (Callee && Callee->hasLocalLinkage())
    Gate.setComdat(Callee->getComdat());
  Gate.setCallingConv(Model.getCallingConv());
  Gate.setAttributes(forwardingAttributes(Model).addFnAttributes(
      Gate.getContext(),
      AttrBuilder(Gate.getContext(), Gate.getAttributes().getFnAttrs())));
  Gate.addFnAttr(Attribute::OptimizeForSize);
  return Gate;
}

static void addShortcuts(CallInst &Call, std::optional<Marker> Sparing) {
  IRBuilder<> B(&Call);
  // Laid out so, a test's own branch is the jump to the callee.
  auto *Jump = cast<CallInst>(Call.clone());
  returnResultOf(*Jump, *Call.getFunction());
  const auto JumpIf = [&](Value *Needless) {
    SplitBlockAndInsertIfThen(Needless, &Call, /*Unreachable=*/false,
                              unlikely(B), nullptr, nullptr, Jump->getParent());
    B.SetInsertPoint(&Call);
  };
  JumpIf(isQuiet(B));
  if (Sparing)
    JumpIf(hasMarker(B, *cast<GlobalValue>(Call.getCalledOperand()), *Sparing));
  if (Value *HasRoom = hasRoomFor(B, Call))
    JumpIf(HasRoom);
}

Function &Gates::create(CallBase &Model, AttributeList Attributes,
                        unsigned ExtraCount, const Sources &Owners,
                        std::optional<Marker> Sparing) {
  Function &Gate = declareGate(Model, ExtraCount);
  const SmallVector<Value *> Given = argumentsOf(Gate);
  const bool IsIndirect = Model.isIndirectCall();
  CallInst *Call = CallInst::Create(
      Model.getFunctionType(),
      IsIndirect ? Given[Model.arg_size()] : Model.getCalledOperand(),
      ArrayRef(Given).take_front(Model.arg_size()));
  Call->setCallingConv(Model.getCallingConv());
  Call->setAttributes(Attributes);
  returnResultOf(*Call, Gate);
  // The caller of an indirect one has tried its shortcuts already.
  if (!IsIndirect)
    addShortcuts(*Call, Sparing);
  Calls.push_back(setChain(
      *Call, Chain(map_range(Owners, [&](unsigned I) { return Given[I]; }))));
  return Gate;
}

bool Gates::reroute(CallBase &Call, const Chain &Owners) {
  SmallVector<Value *> Arguments(Call.args());
  Value *Callee = Call.isIndirectCall() ? nullptr : Call.getCalledOperand();
  if (!Callee)
    Arguments.push_back(Call.getCalledOperand());
  Sources From;
  for (Value *Owner : Owners) {
    From.push_back(find(Arguments, Owner) - Arguments.begin());
    if (From.back() == Arguments.size())
      Arguments.push_back(Owner);
  }
  const auto Extra = ArrayRef(Arguments).drop_front(Call.arg_size());
  if (!canForward(Call, Extra.size()))
    return false;

  const AttributeList Attributes = sharedAttributes(Call);
  const std::optional<Marker> Sparing = markerThatSpares(Call);
  Function *&Gate = Known[{Callee, Call.getFunctionType(),
                           Attributes.getRawPointer(), From, Sparing}];
  if (!Gate)
    Gate = &create(Call, Attributes, Extra.size(), From, Sparing);
  forwardCall(Call, *Gate, Extra);
  return true;
}

} // namespace numatype
