#include "lower/Receivers.h"

#include "Marks.h"
#include "lower/Calls.h"
#include "lower/Labels.h"
#include "lower/Simplify.h"

#include "llvm/IR/IRBuilder.h"

namespace numatype {
using namespace llvm;

static constexpr StringLiteral LacksMarker = "numatype_lacks_marker";

/// With a suffix, it matches the same wildcards in a version script.
static GlobalVariable &markerOf(GlobalValue &Callee) {
  const std::string Name =
      (Callee.getName().split('@').first + ".numatype_rewritten").str();
  Module &M = *Callee.getParent();
  if (GlobalVariable *Known = M.getNamedGlobal(Name))
    return *Known;
  auto &Marker =
      *new GlobalVariable(M, Type::getInt8Ty(M.getContext()),
                          /*isConstant=*/true, GlobalValue::ExternalWeakLinkage,
                          /*Initializer=*/nullptr, Name);
  Marker.setVisibility(Callee.getVisibility());
  return Marker;
}

void defineMarkers(Module &M) {
  for (Function &F : M) {
    if (F.isDeclaration() || !isOnlyIfPrebuilt(F.getAttributes()) ||
        !(F.hasExternalLinkage() || F.hasWeakODRLinkage()))
      continue;
    GlobalVariable &Marker = markerOf(F);
    Marker.setInitializer(Constant::getNullValue(Marker.getValueType()));
    Marker.setLinkage(F.getLinkage());
    Marker.setDSOLocal(F.isDSOLocal());
    // It goes when the linker prefers another copy of an instantiation.
    Marker.setComdat(F.getComdat());
    // Two libraries may define one function, but ASan allows no such variable.
    Marker.setNoSanitizeMetadata();
  }
}

bool lacksReceiver(const CallBase &Call) {
  const std::optional<OwnerInArgument> Receiver = receiverIfPrebuilt(Call);
  return Receiver && !rewrittenCallee(Call) &&
         !simplified({Receiver->Argument}).empty();
}

CallBase *copyForMarker(CallBase &Call) {
  auto *Callee = dyn_cast<GlobalValue>(Call.getCalledOperand());
  if (!Callee || !lacksReceiver(Call) || !markerOf(*Callee).isDeclaration())
    return nullptr;
  IRBuilder<> B(&Call);
  CallBase &Copy = copyCallIf(B.CreateIsNotNull(&markerOf(*Callee)), Call);
  Copy.removeFnAttr(marks::OnlyIfPrebuilt);
  Call.addFnAttr(Attribute::get(Call.getContext(), LacksMarker));
  return &Copy;
}

void addReceiver(CallBase &Call, Chain &Owners) {
  IRBuilder<> B(&Call);
  auto *Callee = dyn_cast<GlobalValue>(Call.getCalledOperand());
  if (Callee && !markerOf(*Callee).isDeclaration())
    return;
  Value *Receiver = receiverIfPrebuilt(Call)->emit(B);
  if (!Owners.empty() && Owners.back() == Receiver)
    return;
  if (Callee && !Call.hasFnAttr(LacksMarker))
    Receiver = B.CreateSelect(B.CreateIsNull(&markerOf(*Callee)), Receiver,
                              Constant::getNullValue(B.getPtrTy()));
  Owners.push_back(Receiver);
  Owners = simplified(Owners);
}

} // namespace numatype
