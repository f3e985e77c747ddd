#include "lower/DirectNew.h"

#include "lower/Calls.h"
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

/// Makes \p Part one for each executable or library, and private to it.
template <class Global> static Global &sharedInLink(Global *Part) {
  Part->setVisibility(GlobalValue::HiddenVisibility);
  Part->setComdat(Part->getParent()->getOrInsertComdat(Part->getName()));
  return *Part;
}

static Function &createBeside(Function &Direct, StringRef Suffix) {
  return sharedInLink(Function::createWithDefaultAttr(
      Direct.getFunctionType(), GlobalValue::LinkOnceODRLinkage, 0,
      Direct.getName() + Suffix, Direct.getParent()));
}

static SmallVector<Value *> argumentsOf(Function &F) {
  return SmallVector<Value *>(make_pointer_range(F.args()));
}

/// The slow way, which sets \p IsUsual if it need not be taken again.
static Function &createStub(Function &Direct, Function &Operator,
                            GlobalVariable &IsUsual) {
  Function &Stub = createBeside(Direct, ".stub");
  Stub.addFnAttr(Attribute::NoInline);
  IRBuilder<> B(BasicBlock::Create(Stub.getContext(), "", &Stub));
  // Threads may race, but either value will do. An atomic would slow each load.
  B.CreateStore(B.CreateZExt(runtime::isUsualNew(B, &Operator), B.getInt8Ty()),
                &IsUsual, /*isVolatile=*/true);
  B.CreateRet(runtime::newBy(B, &Operator, argumentsOf(Stub)));
  return Stub;
}

static Function &gateTo(Function &Direct, Function &Operator) {
  Module &M = *Direct.getParent();
  if (Function *Known = M.getFunction((Direct.getName() + ".gate").str()))
    return *Known;
  Function &Gate = createBeside(Direct, ".gate");
  IRBuilder<> B(BasicBlock::Create(M.getContext(), "", &Gate));
  GlobalVariable &IsUsual = sharedInLink(new GlobalVariable(
      M, B.getInt8Ty(), /*isConstant=*/false, Gate.getLinkage(), B.getInt8(0),
      Direct.getName() + ".is_usual"));
  IsUsual.setNoSanitizeMetadata();
  const auto JumpTo = [&](Function &Target) {
    CallInst *Call = CallInst::Create(&Target, argumentsOf(Gate));
    Call->setTailCall();
    returnResultOf(*Call, Gate);
    return Call->getParent();
  };
  // The processor predicts this far better than a call through a pointer.
  BasicBlock *Slow = JumpTo(createStub(Direct, Operator, IsUsual));
  B.CreateCondBr(B.CreateIsNull(B.CreateLoad(B.getInt8Ty(), &IsUsual)), Slow,
                 JumpTo(Direct));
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
