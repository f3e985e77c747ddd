#include "lower/DirectNew.h"

#include "lower/Calls.h"
#include "lower/Link.h"
#include "lower/Runtime.h"

#include "llvm/IR/Module.h"

namespace numatype {
using namespace llvm;

static constexpr StringLiteral NewObject = "_Znwm", NewArray = "_Znam";

bool isPlainNew(const CallBase &Call) {
  const Function *Callee = Call.getCalledFunction();
  return Callee && Callee->isDeclaration() &&
         is_contained({NewObject, NewArray}, Callee->getName());
}

static constexpr StringLiteral NewGate = "numatype_new_gate";

bool isNewGate(const Function &F) { return F.hasFnAttribute(NewGate); }

bool isOwnedNew(const CallBase &Call) {
  return Call.getCalledFunction() && isNewGate(*Call.getCalledFunction());
}

static Function &gateTo(Function &Direct, Function &Operator) {
  Module &M = *Direct.getParent();
  const std::string Name = (Direct.getName() + ".gate").str();
  if (Function *Known = M.getFunction(Name))
    return *Known;
  Function &Gate = createInLink(M, Direct.getFunctionType(), Name);
  Gate.addFnAttr(NewGate);
  Gate.addFnAttr(Attribute::OptimizeForSize);
  Gate.addFnAttr("frame-pointer", "none");
  const SmallVector<Value *> Given = argumentsOf(Gate);

  IRBuilder<> B(BasicBlock::Create(M.getContext(), "", &Gate));
  const auto JumpIf = [&](detail::link_mode Wanted, CallInst *Jump) {
    returnResultOf(*Jump, Gate);
    BasicBlock *Next = BasicBlock::Create(M.getContext(), "", &Gate);
    B.CreateCondBr(isMode(B, Wanted), Jump->getParent(), Next, unlikely(B));
    B.SetInsertPoint(Next);
  };
  JumpIf(detail::link_mode::quiet, CallInst::Create(&Operator, Given[0]));
  JumpIf(detail::link_mode::direct, CallInst::Create(&Direct, Given));
  B.CreateRet(runtime::newThrough(B, &Operator, Given));
  return Gate;
}

void newFor(CallBase &Call, const Chain &Owners) {
  IRBuilder<> B(&Call);
  Function &Operator = *Call.getCalledFunction();
  SmallVector<Value *, 3> Arguments{Call.getArgOperand(0)};
  append_range(Arguments, runtime::ownerArguments(B, Owners));
  Function &Direct = runtime::declareNew(
      B, Operator.getName() == NewArray ? "new_array" : "new", Arguments);

  const AttrBuilder OfResult(B.getContext(),
                             Call.getAttributes().getRetAttrs());
  replaceCall(Call, &gateTo(Direct, Operator), Arguments)
      .setAttributes(AttributeList::get(B.getContext(),
                                        AttributeList::ReturnIndex, OfResult));
}

} // namespace numatype
