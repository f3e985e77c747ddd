#include "lower/DirectNew.h"

#include "lower/Runtime.h"

#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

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

static GlobalVariable &routeTo(Function &Direct, Function &Operator) {
  Module &M = *Direct.getParent();
  const std::string Name = (Direct.getName() + ".route").str();
  if (GlobalVariable *Known = M.getNamedGlobal(Name))
    return *Known;
  Function &Stub = createBeside(Direct, ".stub");
  GlobalVariable &Route = sharedInLink(new GlobalVariable(
      M, Stub.getType(), /*isConstant=*/false, Stub.getLinkage(), &Stub, Name));
  Route.setNoSanitizeMetadata();

  IRBuilder<> B(BasicBlock::Create(M.getContext(), "", &Stub));
  Value *IsUsual = runtime::isUsualNew(B, &Operator);
  CallInst *Block = runtime::newBy(B, &Operator, argumentsOf(Stub));
  B.CreateRet(Block);
  B.SetInsertPoint(
      SplitBlockAndInsertIfThen(IsUsual, Block, /*Unreachable=*/false));
  // Threads may race, but either value will do. An atomic would slow each load.
  B.CreateStore(&Direct, &Route, /*isVolatile=*/true);
  return Route;
}

/// A function that only calls through \p Route.
static Function &jumpThrough(GlobalVariable &Route, Function &Direct) {
  if (Function *Known =
          Direct.getParent()->getFunction((Direct.getName() + ".jump").str()))
    return *Known;
  Function &Jump = createBeside(Direct, ".jump");
  IRBuilder<> B(BasicBlock::Create(Jump.getContext(), "", &Jump));
  B.CreateRet(B.CreateCall(Jump.getFunctionType(),
                           B.CreateLoad(B.getPtrTy(), &Route),
                           argumentsOf(Jump)));
  return Jump;
}

void newFor(CallBase &Call, const Chain &Owners, Tuning For) {
  IRBuilder<> B(&Call);
  Function &Operator = *Call.getCalledFunction();
  SmallVector<Value *, 3> Arguments{Call.getArgOperand(0)};
  append_range(Arguments, runtime::ownerArguments(B, Owners));
  Function &Direct = runtime::declareNew(
      B, Operator.getName() == NewArray ? "new_array" : "new", Arguments);
  GlobalVariable &Route = routeTo(Direct, Operator);
  Value *Target = For == Tuning::Size
                      ? static_cast<Value *>(&jumpThrough(Route, Direct))
                      : B.CreateLoad(B.getPtrTy(), &Route);

  const AttrBuilder OfResult(B.getContext(),
                             Call.getAttributes().getRetAttrs());
  replaceCall(Call, {Direct.getFunctionType(), Target}, Arguments)
      .setAttributes(AttributeList::get(B.getContext(),
                                        AttributeList::ReturnIndex, OfResult));
}

} // namespace numatype
