#include "lower/Relays.h"

#include "lower/Calls.h"
#include "lower/Link.h"
#include "lower/QuickPaths.h"
#include "lower/Runtime.h"

#include "llvm/IR/InlineAsm.h"

namespace numatype {
using namespace llvm;

// The registers for arguments hold the callee's, and last the owners or a slot.
// The callee comes after those, in the register for a static chain.
static constexpr unsigned CalleeIndex = RegistersForArguments;

bool canRelay(const CallBase &Call, size_t OwnerCount) {
  const auto IsWord = [](const Type *T) {
    return T->isPointerTy() ||
           (T->isIntegerTy() && T->getIntegerBitWidth() <= 64);
  };
  const Type *Result = Call.getType();
  const bool IsPair = Result->isStructTy() &&
                      Result->getStructNumElements() <= 2 &&
                      all_of(Result->subtypes(), IsWord);
  // LLVM's LTO crashes on the address of an ifunc.
  return runtime::hasQuickPaths(*Call.getModule()) &&
         runtime::isX86(*Call.getModule()) &&
         !isa<GlobalIFunc>(
             Call.getCalledOperand()->stripPointerCastsAndAliases()) &&
         canForward(Call, std::min<size_t>(OwnerCount, 2)) &&
         all_of(Call.getFunctionType()->params(), IsWord) &&
         (Result->isVoidTy() || IsWord(Result) || IsPair);
}

static FunctionType *relayType(LLVMContext &Context) {
  Type *Word = PointerType::getUnqual(Context);
  const SmallVector<Type *> Words(CalleeIndex + 1, Word);
  return FunctionType::get(StructType::get(Word, Word), Words, false);
}

static std::string nameOf(const Twine &Stem, bool MayThrow) {
  return ("numatype." + Stem + (MayThrow ? "" : ".nothrow")).str();
}

/// Makes the call, and then restores a slot. It is no part of the runtime,
/// whose unwinder may not be the program's.
static Function &restorer(Module &M, bool MayThrow) {
  const std::string Name = nameOf("restore", MayThrow);
  if (Function *Known = M.getFunction(Name))
    return *Known;
  Function &F = createInLink(M, relayType(M.getContext()), Name);
  F.addParamAttr(CalleeIndex, Attribute::Nest);
  IRBuilder<> B(BasicBlock::Create(M.getContext(), "", &F));
  Value *Slot = B.CreatePtrToInt(F.getArg(CalleeIndex - 1), B.getInt16Ty());
  const FunctionType *Own = F.getFunctionType();
  CallInst *Call = B.CreateCall(
      FunctionType::get(Own->getReturnType(), Own->params().drop_back(2),
                        false),
      F.getArg(CalleeIndex), ArrayRef<Value *>(argumentsOf(F)).drop_back(2));
  storeCurrentSlot(B, Slot);
  B.CreateRet(Call);
  if (MayThrow) {
    BasicBlock &Pad = createCleanupPad(F);
    unwindTo(*Call, Pad);
    B.SetInsertPoint(Pad.getTerminator());
    storeCurrentSlot(B, Slot);
  }
  return F;
}

/// It hands this link's restorer to the runtime, which does the rest.
static Function &relayFor(Module &M, unsigned OwnerCount, bool MayThrow) {
  const StringRef Stem = OwnerCount == 1 ? "relay" : "relay2";
  const std::string Name = nameOf(Stem, MayThrow);
  if (Function *Known = M.getFunction(Name))
    return *Known;
  Function &Relay = createInAssembly(
      M, relayType(M.getContext()), Name,
      "leaq ${0:p}(%rip), %r11\njmpq *${1:p}@GOTPCREL(%rip)",
      {&restorer(M, MayThrow), &runtime::declareRelay(M, Stem)});
  Relay.addParamAttr(CalleeIndex, Attribute::Nest);
  return Relay;
}

/// A function's own address would have the loader bind it at once, and refuse a
/// library that never calls a function which is missing. Nor can an executable
/// without PIC have that of a protected one. Its PLT entry's will do for both.
static Value *lazyAddressOf(IRBuilderBase &B, Value *Callee) {
  const auto *Global = dyn_cast<GlobalValue>(Callee);
  if (!Global || (Global->isDSOLocal() && !Global->isDeclarationForLinker()) ||
      Global->getParent()->getCodeModel() == CodeModel::Large)
    return Callee;
  CallInst *Address = B.CreateCall(
      InlineAsm::get(FunctionType::get(B.getPtrTy(), B.getPtrTy(), false),
                     "leaq ${1:p}@PLT(%rip), $0", "=r,^Ws",
                     /*hasSideEffects=*/false),
      Callee);
  Address->setDoesNotThrow();
  return Address;
}

void relay(CallBase &Call, const Chain &Owners) {
  IRBuilder<> B(&Call);
  const SmallVector<Value *, 2> Asked = runtime::ownerArguments(B, Owners);
  SmallVector<Value *> Extra(CalleeIndex - Asked.size() - Call.arg_size(),
                             PoisonValue::get(B.getPtrTy()));
  append_range(Extra, Asked);
  Extra.push_back(lazyAddressOf(B, Call.getCalledOperand()));
  Function &Relay = relayFor(*Call.getModule(), Asked.size(), mayUnwind(Call));
  forwardCall(Call, Relay, Extra).addParamAttr(CalleeIndex, Attribute::Nest);
}

} // namespace numatype
