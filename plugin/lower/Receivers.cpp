#include "lower/Receivers.h"

#include "Marks.h"
#include "lower/Calls.h"
#include "lower/Labels.h"
#include "lower/Markers.h"
#include "lower/Simplify.h"

#include "llvm/IR/IRBuilder.h"

namespace numatype {
using namespace llvm;

static constexpr StringLiteral LacksMarker = "numatype_lacks_marker";

bool lacksReceiver(const CallBase &Call) {
  const std::optional<OwnerInArgument> Receiver = receiverIfPrebuilt(Call);
  return Receiver && !rewrittenCallee(Call) &&
         !simplified({Receiver->Argument}).empty();
}

CallBase *copyForMarker(CallBase &Call) {
  auto *Callee = dyn_cast<GlobalValue>(Call.getCalledOperand());
  if (!Callee || !lacksReceiver(Call) || isDefinedAsRewritten(*Callee))
    return nullptr;
  IRBuilder<> B(&Call);
  CallBase &Copy = copyCallIf(hasMarker(B, *Callee, Marker::Rewritten), Call);
  Copy.removeFnAttr(marks::OnlyIfPrebuilt);
  Call.addFnAttr(Attribute::get(Call.getContext(), LacksMarker));
  return &Copy;
}

void addReceiver(CallBase &Call, Chain &Owners) {
  IRBuilder<> B(&Call);
  auto *Callee = dyn_cast<GlobalValue>(Call.getCalledOperand());
  if (Callee && isDefinedAsRewritten(*Callee))
    return;
  Value *Receiver = receiverIfPrebuilt(Call)->emit(B);
  if (!Owners.empty() && Owners.back() == Receiver)
    return;
  if (Callee && !Call.hasFnAttr(LacksMarker))
    Receiver = B.CreateSelect(hasMarker(B, *Callee, Marker::Rewritten),
                              Constant::getNullValue(B.getPtrTy()), Receiver);
  Owners.push_back(Receiver);
  Owners = simplified(Owners);
}

} // namespace numatype
