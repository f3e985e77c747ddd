#include "lower/StartUp.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

namespace numatype {
using namespace llvm;

/// The last of the priorities that programs may not use.
static constexpr int Priority = 100;

static Instruction *createEmptyFunction(Module &M, StringRef Name,
                                        GlobalObject *Key) {
  Function *F = Function::createWithDefaultAttr(
      FunctionType::get(Type::getVoidTy(M.getContext()), /*isVarArg=*/false),
      GlobalValue::InternalLinkage, /*AddrSpace=*/0, Name, &M);
  F->setComdat(Key ? Key->getComdat() : nullptr);
  return IRBuilder<>(BasicBlock::Create(M.getContext(), "", F)).CreateRetVoid();
}

Instruction *atLoad(Module &M, GlobalObject *Key) {
  Instruction *Return = createEmptyFunction(M, "numatype.load", Key);
  appendToGlobalCtors(M, Return->getFunction(), Priority, Key);
  return Return;
}

Instruction *atUnload(Module &M, GlobalObject *Key) {
  Instruction *Return = createEmptyFunction(M, "numatype.unload", Key);
  appendToGlobalDtors(M, Return->getFunction(), Priority, Key);
  return Return;
}

} // namespace numatype
