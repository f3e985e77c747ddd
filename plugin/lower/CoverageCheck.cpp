#include "lower/CoverageCheck.h"

#include "lower/Runtime.h"
#include "lower/StartUp.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

namespace numatype {
using namespace llvm;

static GlobalVariable *createSymbol(Module &M, StringRef Class,
                                    GlobalValue::LinkageTypes Linkage) {
  return new GlobalVariable(M, Type::getInt8Ty(M.getContext()),
                            /*isConstant=*/true, Linkage, nullptr,
                            "numatype_placed_" + utohexstr(xxh3_64bits(Class)));
}

void emitCoverageCheck(Module &M, const marks::UnitCoverage &Coverage) {
  for (const std::string &Class : Coverage.Placed) {
    GlobalVariable *Symbol =
        createSymbol(M, Class, GlobalValue::WeakAnyLinkage);
    Symbol->setInitializer(Constant::getNullValue(Symbol->getValueType()));
    Symbol->setComdat(M.getOrInsertComdat(Symbol->getName()));
  }
  if (Coverage.Unguarded.empty())
    return;

  Instruction *Return = atLoad(M);
  IRBuilder<> B(Return);
  for (const std::string &Class : Coverage.Unguarded) {
    B.SetInsertPoint(Return);
    Value *IsPlaced = B.CreateIsNotNull(
        createSymbol(M, Class, GlobalValue::ExternalWeakLinkage));
    B.SetInsertPoint(
        SplitBlockAndInsertIfThen(IsPlaced, Return, /*Unreachable=*/false));
    runtime::unguarded(B, Class, M.getSourceFileName());
  }
}

} // namespace numatype
