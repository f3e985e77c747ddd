#include "lower/Calls.h"

#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/CallPromotionUtils.h"
#include "llvm/Transforms/Utils/Local.h"

namespace numatype {
using namespace llvm;

CallBase &replaceCall(CallBase &Old, FunctionCallee Callee,
                      ArrayRef<Value *> Arguments) {
  CallBase *New = nullptr;
  if (auto *Invoke = dyn_cast<InvokeInst>(&Old))
    New = InvokeInst::Create(Callee, Invoke->getNormalDest(),
                             Invoke->getUnwindDest(), Arguments);
  else
    New = CallInst::Create(Callee, Arguments);
  ReplaceInstWithInst(&Old, New);
  return *New;
}

void extendCall(CallBase &Old, Function &Callee, ArrayRef<Value *> Extra) {
  const AttributeList Attributes = Old.getAttributes();
  SmallVector<Value *> Arguments(Old.args());
  append_range(Arguments, Extra);
  CallBase &New = replaceCall(Old, &Callee, Arguments);
  New.setAttributes(Attributes);
  New.setCallingConv(Callee.getCallingConv());
}

/// How any other value is passed may depend on the caller's target features.
static bool isScalar(const Type *T) {
  return T->isPointerTy() || T->isFloatTy() || T->isDoubleTy() ||
         (T->isIntegerTy() && T->getIntegerBitWidth() <= 64);
}

bool canForward(const CallBase &Call, size_t ExtraCount) {
  const auto Has = [&](Attribute::AttrKind Kind) {
    return Call.getAttributes().hasAttrSomewhere(Kind);
  };
  const Type *Result = Call.getType();
  return is_contained({CallingConv::C, CallingConv::Fast},
                      Call.getCallingConv()) &&
         !Call.getFunctionType()->isVarArg() &&
         Call.arg_size() + ExtraCount <= RegistersForArguments &&
         !Call.hasOperandBundlesOtherThan(LLVMContext::OB_deopt) &&
         !(isa<CallInst>(Call) && cast<CallInst>(Call).isNoTailCall()) &&
         !Call.doesNoCfCheck() &&
         none_of(
             std::array{Attribute::ByVal, Attribute::InReg, Attribute::Nest},
             Has) &&
         all_of(Call.getFunctionType()->params(), isScalar) &&
         (Result->isVoidTy() || isScalar(Result) ||
          (Result->isStructTy() && all_of(Result->subtypes(), isScalar)));
}

AttributeList passingAttributes(const CallBase &Call) {
  const AttributeList All = Call.getAttributes();
  AttributeList Kept;
  for (const unsigned Index : All.indexes())
    for (const Attribute::AttrKind Kind :
         {Attribute::ZExt, Attribute::SExt, Attribute::StructRet})
      if (All.hasAttributeAtIndex(Index, Kind))
        Kept = Kept.addAttributeAtIndex(Call.getContext(), Index,
                                        All.getAttributeAtIndex(Index, Kind));
  return Kept;
}

/// A function that returns in memory could not end in a jump.
AttributeList forwardingAttributes(const CallBase &Call) {
  return passingAttributes(Call).removeParamAttribute(Call.getContext(), 0,
                                                      Attribute::StructRet);
}

Value *inRegister(IRBuilderBase &B, Value *V) {
  Type *T = V->getType();
  CallInst *Same =
      B.CreateCall(InlineAsm::get(FunctionType::get(T, T, false), "", "=r,0",
                                  /*hasSideEffects=*/true),
                   V);
  Same->setDoesNotThrow();
  return Same;
}

/// For a call that seldom runs. A member's address that was worked out earlier,
/// or that could be, would hold a register all through the function.
static Value *workedOutAt(CallBase &Call, Value *V) {
  auto *Member = dyn_cast<GetElementPtrInst>(V);
  if (!Member || !Member->hasAllConstantIndices())
    return V;
  IRBuilder<> B(&Call);
  Instruction *Again = Member->clone();
  Again->setOperand(0, inRegister(B, Member->getPointerOperand()));
  return B.Insert(Again);
}

CallBase &forwardCall(CallBase &Old, Function &Forwarder,
                      ArrayRef<Value *> Extra) {
  AttributeList Attributes = forwardingAttributes(Old);
  for (const Attribute::AttrKind Kind :
       {Attribute::NoUnwind, Attribute::NoReturn, Attribute::Cold})
    if (Old.hasFnAttr(Kind))
      Attributes = Attributes.addFnAttribute(Old.getContext(), Kind);
  SmallVector<Value *> Arguments(Old.args());
  for (Value *Each : Extra)
    Arguments.push_back(Old.isIndirectCall() ? workedOutAt(Old, Each) : Each);
  CallBase &New = replaceCall(
      Old, {withMorePointers(*Old.getFunctionType(), Extra.size()), &Forwarder},
      Arguments);
  New.setAttributes(Attributes);
  New.setCallingConv(Forwarder.getCallingConv());
  return New;
}

bool mayUnwind(const CallBase &Call) {
  return !Call.doesNotThrow() &&
         (isa<InvokeInst>(Call) || !Call.getFunction()->doesNotThrow());
}

BasicBlock &createCleanupPad(Function &F) {
  BasicBlock *Pad = BasicBlock::Create(F.getContext(), "unwind.leave", &F);
  IRBuilder<> B(Pad);
  if (!F.hasPersonalityFn()) {
    FunctionCallee Personality = F.getParent()->getOrInsertFunction(
        "__gxx_personality_v0",
        FunctionType::get(B.getInt32Ty(), /*isVarArg=*/true));
    F.setPersonalityFn(cast<Constant>(Personality.getCallee()));
  }
  LandingPadInst *Exception =
      B.CreateLandingPad(StructType::get(B.getPtrTy(), B.getInt32Ty()), 0);
  Exception->setCleanup(true);
  B.CreateResume(Exception);
  return *Pad;
}

Instruction &unwindTo(CallInst &Call, BasicBlock &Pad) {
  BasicBlock &Block = *Call.getParent();
  changeToInvokeAndSplitBasicBlock(&Call, &Pad);
  return *Block.getTerminator();
}

MDNode *unlikely(IRBuilderBase &B) {
  return MDBuilder(B.getContext()).createUnlikelyBranchWeights();
}

CallBase &copyCallIf(Value *Likely, CallBase &Call) {
  BasicBlock &Before = *Call.getParent();
  CallBase &Copy =
      versionCallSite(Call, Call.getCalledOperand(),
                      MDBuilder(Call.getContext()).createLikelyBranchWeights());
  // LLVM copies a call only under a condition of its own.
  auto *Branch = cast<BranchInst>(Before.getTerminator());
  Value *ItsOwn = Branch->getCondition();
  Branch->setCondition(Likely);
  if (auto *Comparison = dyn_cast<Instruction>(ItsOwn))
    Comparison->eraseFromParent();
  return Copy;
}

FunctionType *withMorePointers(FunctionType &Type, unsigned Count) {
  SmallVector<llvm::Type *> Parameters(Type.params());
  Parameters.append(Count, PointerType::getUnqual(Type.getContext()));
  return FunctionType::get(Type.getReturnType(), Parameters,
                           /*isVarArg=*/false);
}

SmallVector<Value *> argumentsOf(Function &F) {
  return SmallVector<Value *>(make_pointer_range(F.args()));
}

void returnResultOf(CallInst &Call, Function &F) {
  IRBuilder<> B(BasicBlock::Create(F.getContext(), "", &F));
  B.Insert(&Call);
  if (Call.getType()->isVoidTy())
    B.CreateRetVoid();
  else
    B.CreateRet(&Call);
}

} // namespace numatype
