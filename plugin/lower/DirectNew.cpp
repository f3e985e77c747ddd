#include "lower/DirectNew.h"

#include "lower/Calls.h"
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

static void defineStub(Function &Stub, GlobalVariable &Route, Function &Direct,
                       Function &Operator) {
  IRBuilder<> B(BasicBlock::Create(Stub.getContext(), "", &Stub));
  Value *IsUsual = runtime::isUsualNew(B, &Operator);
  CallInst *Block = runtime::newBy(
      B, &Operator, SmallVector<Value *>(make_pointer_range(Stub.args())));
  B.CreateRet(Block);
  B.SetInsertPoint(
      SplitBlockAndInsertIfThen(IsUsual, Block, /*Unreachable=*/false));
  B.CreateStore(&Direct, &Route)->setAtomic(AtomicOrdering::Unordered);
}

static GlobalVariable &routeTo(Function &Direct, Function &Operator) {
  Module &M = *Direct.getParent();
  const std::string Name = (Direct.getName() + ".route").str();
  if (GlobalVariable *Known = M.getNamedGlobal(Name))
    return *Known;
  constexpr auto Shared = GlobalValue::LinkOnceODRLinkage;
  Function *Stub = Function::createWithDefaultAttr(
      Direct.getFunctionType(), Shared, 0, Direct.getName() + ".stub", &M);
  auto *Route = new GlobalVariable(M, Stub->getType(), /*isConstant=*/false,
                                   Shared, Stub, Name);
  for (GlobalObject *Part : std::array<GlobalObject *, 2>{Stub, Route}) {
    Part->setVisibility(GlobalValue::HiddenVisibility);
    Part->setComdat(M.getOrInsertComdat(Name));
  }
  Route->setNoSanitizeMetadata();
  defineStub(*Stub, *Route, Direct, Operator);
  return *Route;
}

void newFor(CallBase &Call, const Chain &Owners) {
  IRBuilder<> B(&Call);
  Function &Operator = *Call.getCalledFunction();
  SmallVector<Value *, 3> Arguments{Call.getArgOperand(0)};
  append_range(Arguments, runtime::ownerArguments(B, Owners));
  Function &Direct = runtime::declareNew(
      B, Operator.getName() == NewArray ? "new_array" : "new", Arguments);
  LoadInst *Target = B.CreateLoad(B.getPtrTy(), &routeTo(Direct, Operator));
  Target->setAtomic(AtomicOrdering::Unordered);

  const AttrBuilder OfResult(B.getContext(),
                             Call.getAttributes().getRetAttrs());
  replaceCall(Call, {Direct.getFunctionType(), Target}, Arguments)
      .setAttributes(AttributeList::get(B.getContext(),
                                        AttributeList::ReturnIndex, OfResult));
}

} // namespace numatype
