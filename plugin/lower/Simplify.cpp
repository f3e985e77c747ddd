#include "lower/Simplify.h"

#include "lower/Reach.h"
#include "lower/Runtime.h"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/CaptureTracking.h"
#include "llvm/IR/Module.h"

namespace numatype {
using namespace llvm;

bool neverDefers(const Value &Owner) {
  const Value *Object = objectOf(&Owner);
  return isa<GlobalValue>(Object) || isNoAliasCall(Object) ||
         runtime::isNode(*Object);
}

static bool isRawStorage(const Type &T) {
  if (const auto *Struct = dyn_cast<StructType>(&T))
    return Struct->hasName() && Struct->getName().starts_with("union.");
  return T.isArrayTy() && T.getArrayElementType()->isIntegerTy(8);
}

/// Small storage is padding or a string's own buffer, unless this unit has a
/// numa<> that would fit.
static bool hasRoomForNuma(Type &Storage, const Module &M) {
  constexpr uint64_t LargestSmallStorage = 16;
  const uint64_t Size = M.getDataLayout().getTypeAllocSize(&Storage);
  return Size > LargestSmallStorage || runtime::tracksAtMost(M, Size);
}

static bool mayContainNuma(Type &T, const Module &M) {
  if (isRawStorage(T) && hasRoomForNuma(T, M))
    return true;
  if (const auto *Struct = dyn_cast<StructType>(&T))
    if (Struct->hasName() && Struct->getName().starts_with("class.numa"))
      return true;
  return any_of(T.subtypes(),
                [&](Type *Part) { return mayContainNuma(*Part, M); });
}

static bool mayEscape(const Value &Pointer) {
#if LLVM_VERSION_MAJOR >= 21
  return PointerMayBeCaptured(&Pointer, /*ReturnCaptures=*/true);
#else
  return PointerMayBeCaptured(&Pointer, /*ReturnCaptures=*/true,
                              /*StoreCaptures=*/true);
#endif
}

/// A local is tracked only if it holds a numa<>, whose address then escapes.
static bool isPlainLocal(const AllocaInst &Local) {
  Type &T = *Local.getAllocatedType();
  const bool MayHoldNuma = !T.isStructTy() || isRawStorage(T) ||
                           mayContainNuma(T, *Local.getModule());
  return !MayHoldNuma || !mayEscape(Local);
}

static bool alwaysDefers(const Value &Object) {
  if (const auto *Local = dyn_cast<AllocaInst>(&Object))
    return isPlainLocal(*Local);
  if (runtime::isIfPlaced(Object))
    return alwaysDefers(*objectOf(cast<CallInst>(Object).getArgOperand(0)));
  return isa<ConstantPointerNull, UndefValue>(Object);
}

Chain simplified(const Chain &Owners) {
  Chain Kept;
  SmallPtrSet<const Value *, 4> Objects;
  for (Value *Owner : reverse(Owners)) {
    const Value *Object = objectOf(Owner);
    // Of two addresses in one object, the outer defers if the inner does.
    if (!Objects.insert(Object).second || alwaysDefers(*Object))
      continue;
    Kept.insert(Kept.begin(), Owner);
    if (isBarrier(*Owner) || neverDefers(*Owner))
      break;
  }
  return Kept;
}

static bool pruneChain(CallBase &Call) {
  const Chain Old = chainOf(Call);
  Chain New = simplified(Old);
  New.insert(New.begin(), Old.size() - New.size(),
             Constant::getNullValue(PointerType::getUnqual(Call.getContext())));
  if (New == Old)
    return false;
  for (auto [Operand, Owner] : zip(chainOperands(Call), New))
    Call.setOperand(Operand.getOperandNo(), Owner);
  return true;
}

bool pruneChains(Function &F) {
  bool Changed = false;
  for (CallBase *Call : chainedCalls(F))
    Changed |= pruneChain(*Call);
  return Changed;
}

} // namespace numatype
