#include "lower/Calls.h"

#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/CallPromotionUtils.h"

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

CallBase &copyCallIf(Value *Likely, CallBase &Call) {
  BasicBlock &Before = *Call.getParent();
  CallBase &Copy =
      versionCallSite(Call, Call.getCalledOperand(),
                      MDBuilder(Call.getContext()).createLikelyBranchWeights());
  // LLVM copies a call only under a condition of its own.
  cast<BranchInst>(Before.getTerminator())->setCondition(Likely);
  return Copy;
}

FunctionType *withMorePointers(FunctionType &Type, unsigned Count) {
  SmallVector<llvm::Type *> Parameters(Type.params());
  Parameters.append(Count, PointerType::getUnqual(Type.getContext()));
  return FunctionType::get(Type.getReturnType(), Parameters,
                           /*isVarArg=*/false);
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
