#include "lower/EarlyReads.h"

#include "lower/Reach.h"
#include "lower/Runtime.h"

#include "llvm/Analysis/Loads.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

namespace numatype {
using namespace llvm;

Value *loadUnaligned(IRBuilderBase &B, Type *T, Value *Address) {
  return B.CreateAlignedLoad(T, Address, Align(1));
}

static std::pair<Value *, int64_t> baseAndOffset(Value &Address,
                                                 IRBuilderBase &B) {
  APInt Offset(64, 0);
  Value *Base = Address.stripAndAccumulateConstantOffsets(
      B.GetInsertBlock()->getDataLayout(), Offset, /*AllowNonInbounds=*/true);
  return {Base, Offset.getSExtValue()};
}

/// Code generation keeps each argument and reference in such a variable.
static StoreInst *findSoleStore(AllocaInst &Variable) {
  StoreInst *Sole = nullptr;
  for (User *U : Variable.users()) {
    auto *Store = dyn_cast<StoreInst>(U);
    if (Store && !Sole && Store->getValueOperand() != &Variable &&
        Store->getValueOperand()->getType()->isPointerTy())
      Sole = Store;
    else if (!isa<LoadInst>(U) && !cast<Instruction>(U)->isLifetimeStartOrEnd())
      return nullptr;
  }
  return Sole;
}

EarlyReads::EarlyReads(Function &F)
    : Entry(&F.getEntryBlock(),
            F.getEntryBlock().getFirstNonPHIOrDbgOrAlloca()) {}

StoreInst *EarlyReads::soleStoreSeenBy(Value &Load) {
  auto *Variable =
      dyn_cast_or_null<AllocaInst>(getLoadStorePointerOperand(&Load));
  if (!Variable)
    return nullptr;
  const auto [Known, IsNew] = SoleStores.try_emplace(Variable);
  if (IsNew)
    Known->second = findSoleStore(*Variable);
  return Known->second;
}

Value *EarlyReads::offsetAtEntry(Value *Base, int64_t Offset) {
  Value *&Address = Offsets[{Base, Offset}];
  if (!Address)
    Address = Entry.CreatePtrAdd(Base, Entry.getInt64(Offset));
  return Address;
}

Value *EarlyReads::atEntry(Value &Address, Path Allowed) {
  auto [Base, Offset] = baseAndOffset(Address, Entry);
  if (StoreInst *Store = soleStoreSeenBy(*Base))
    Base = Store->getValueOperand();
  if (isa<Argument>(Base))
    return offsetAtEntry(Base, Offset);

  auto *Load = dyn_cast<LoadInst>(Base);
  Value *Field = Load && Allowed == ThroughCapture
                     ? atEntry(*Load->getPointerOperand(), ArgumentOnly)
                     : nullptr;
  if (!Field)
    return nullptr;
  Value *&Captured = Captures[Field];
  if (!Captured)
    Captured = loadUnaligned(Entry, Entry.getPtrTy(), Field);
  return offsetAtEntry(Captured, Offset);
}

Value *EarlyReads::peekAtEntry(Value &Address, int64_t Offset) {
  Value *Field = offsetAtEntry(&Address, Offset);
  Value *&Pointer = Peeks[Field];
  if (!Pointer)
    Pointer = runtime::peek(Entry, Field);
  return Pointer;
}

/// Any other object may have been freed, though it was once dereferenceable. A
/// sanitizer would object even to the reading of a dead local.
static bool staysReadable(const Value &Object, const Function &F) {
  const auto *Global = dyn_cast<GlobalVariable>(&Object);
  return (isa<AllocaInst>(Object) || (Global && !Global->isDeclaration())) &&
         none_of(std::array{Attribute::SanitizeAddress,
                            Attribute::SanitizeHWAddress,
                            Attribute::SanitizeMemTag,
                            Attribute::SanitizeThread},
                 [&](auto Kind) { return F.hasFnAttribute(Kind); });
}

bool dropNeedlessPeeks(Function &F) {
  if (!runtime::peeks(*F.getParent()))
    return false;
  bool Changed = false;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    Value *Address = runtime::isPeek(I) ? I.getOperand(0) : nullptr;
    if (!Address || !staysReadable(*objectOf(Address), F) ||
        !isDereferenceablePointer(Address, I.getType(), F.getDataLayout()))
      continue;
    IRBuilder<> B(&I);
    I.replaceAllUsesWith(loadUnaligned(B, I.getType(), Address));
    I.eraseFromParent();
    Changed = true;
  }
  return Changed;
}

} // namespace numatype
