#include "lower/StartUp.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

namespace numatype {
using namespace llvm;

/// The last of the priorities that programs may not use.
static constexpr int Priority = 100;

static Instruction *createEmptyFunction(Module &M, StringRef Name) {
  Function *F = Function::createWithDefaultAttr(
      FunctionType::get(Type::getVoidTy(M.getContext()), /*isVarArg=*/false),
      GlobalValue::InternalLinkage, /*AddrSpace=*/0, Name, &M);
  return IRBuilder<>(BasicBlock::Create(M.getContext(), "", F)).CreateRetVoid();
}

Instruction *atLoad(Module &M) {
  Instruction *Return = createEmptyFunction(M, "numatype.load");
  appendToGlobalCtors(M, Return->getFunction(), Priority);
  return Return;
}

Instruction *atUnload(Module &M) {
  Instruction *Return = createEmptyFunction(M, "numatype.unload");
  appendToGlobalDtors(M, Return->getFunction(), Priority);
  return Return;
}

} // namespace numatype
