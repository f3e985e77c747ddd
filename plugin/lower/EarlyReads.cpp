#include "lower/EarlyReads.h"

#include "lower/Reach.h"
#include "lower/Runtime.h"

#include "llvm/Analysis/Loads.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

namespace numatype {
using namespace llvm;

/// `ptr (ptr Address, i64 Offset)`: Address, unless it is Offset into an object
/// at null; then that of some zeros. Programs do bind `*nullptr`, and test
/// later. As a comparison, the check would keep a local in memory for good.
static constexpr StringLiteral NullCheck = "numatype.unless_null";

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

StoreInst *EarlyReads::bindingOf(Value &Address) {
  const Function &F = *Entry.GetInsertBlock()->getParent();
  // The read may come before a lock is taken, which TSan would report.
  if (F.nullPointerIsDefined() || F.hasFnAttribute(Attribute::SanitizeThread))
    return nullptr;
  return soleStoreSeenBy(*baseAndOffset(Address, Entry).first);
}

static Value *emitNullCheck(IRBuilderBase &B, Value *Object, int64_t Offset) {
  const FunctionCallee Check =
      B.GetInsertBlock()->getModule()->getOrInsertFunction(
          NullCheck, B.getPtrTy(), B.getPtrTy(), B.getInt64Ty());
  CallInst *Call = B.CreateCall(
      Check, {B.CreatePtrAdd(Object, B.getInt64(Offset)), B.getInt64(Offset)});
  Call->setDoesNotThrow();
  Call->setDoesNotAccessMemory();
  Call->addFnAttr(Attribute::WillReturn);
  return Call;
}

Value *EarlyReads::loadAfter(StoreInst &Binding, Value &Address, int64_t Offset,
                             Type *T) {
  IRBuilder<> B(Binding.getNextNode());
  Offset += baseAndOffset(Address, B).second;
  Value *&Load = Loads[{&Binding, Offset, T}];
  if (!Load)
    Load = loadUnaligned(B, T,
                         emitNullCheck(B, Binding.getValueOperand(), Offset));
  return Load;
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

/// What \p Call amounts to, if it is a check that cannot fail.
static Value *emitUnchecked(CallInst &Call) {
  const bool IsPeek = runtime::isPeek(Call);
  if (!IsPeek && Call.getCalledOperand()->getName() != NullCheck)
    return nullptr;
  Value *Address = Call.getArgOperand(0);
  IRBuilder<> B(&Call);
  if (!isDereferenceablePointer(Address,
                                IsPeek ? Call.getType() : B.getInt8Ty(),
                                Call.getDataLayout()))
    return nullptr;
  if (!IsPeek)
    return Address;
  return staysReadable(*objectOf(Address), *Call.getFunction())
             ? loadUnaligned(B, Call.getType(), Address)
             : nullptr;
}

bool dropNeedlessChecks(Function &F) {
  bool Changed = false;
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (Value *Unchecked =
            isa<CallInst>(I) ? emitUnchecked(cast<CallInst>(I)) : nullptr) {
      I.replaceAllUsesWith(Unchecked);
      I.eraseFromParent();
      Changed = true;
    }
  return Changed;
}

void expandNullChecks(Module &M) {
  Function *Check = M.getFunction(NullCheck);
  if (!Check)
    return;
  // A member of an object at null is below this, and a derived object negative.
  constexpr int64_t LowestObject = 1 << 16;
  Type *Word = Type::getInt64Ty(M.getContext());
  auto *Zeros = new GlobalVariable(
      M, Word, /*isConstant=*/true, GlobalValue::PrivateLinkage,
      Constant::getNullValue(Word), "numatype.zeros");
  for (User *Call : make_early_inc_range(Check->users())) {
    IRBuilder<> B(cast<Instruction>(Call));
    Value *Address = Call->getOperand(0);
    Value *IsNull = B.CreateICmpSLT(
        B.CreatePtrToInt(Address, Word),
        B.CreateAdd(Call->getOperand(1), B.getInt64(LowestObject)));
    Call->replaceAllUsesWith(B.CreateSelect(IsNull, Zeros, Address));
    cast<Instruction>(Call)->eraseFromParent();
  }
  Check->eraseFromParent();
}

} // namespace numatype
