#include "lower/Rename.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/xxhash.h"

namespace numatype {
using namespace llvm;

static bool isCallee(const Use &U) {
  const auto *Call = dyn_cast<CallBase>(U.getUser());
  return Call && Call->isCallee(&U);
}

static void moveToOwnComdat(Function &F) {
  Comdat *Old = F.getComdat();
  if (!Old)
    return;
  Comdat *New = F.getParent()->getOrInsertComdat(F.getName());
  for (GlobalObject *Member : to_vector(Old->getUsers()))
    if (Member == &F || Member->hasLocalLinkage())
      Member->setComdat(New);
}

/// Units that rewrite only their closures rewrite one function differently.
static std::string nameSuffix(const Module &M,
                              const marks::UnitCoverage &Coverage) {
  if (!Coverage.IsPartial)
    return ".numatype";
  const std::string Unit = M.getSourceFileName() + join(Coverage.Placed, ",");
  return ".numatype." + utostr(xxh3_64bits(Unit));
}

static void renameFunction(Function &F, StringRef Suffix) {
  const std::string Name = F.getName().str();
  F.setName(Name + Suffix);
  moveToOwnComdat(F);

  GlobalAlias *Alias =
      GlobalAlias::create(GlobalValue::LinkOnceAnyLinkage, Name, &F);
  Alias->setVisibility(F.getVisibility());
  Alias->setDSOLocal(F.isDSOLocal());
  if (!F.hasGlobalUnnamedAddr())
    F.replaceUsesWithIf(Alias, [](Use &U) {
      return !isCallee(U) && !isa<GlobalAlias, BlockAddress>(U.getUser());
    });
  F.setVisibility(GlobalValue::HiddenVisibility);
}

void renameInlineFunctions(ArrayRef<Function *> Placing,
                           const marks::UnitCoverage &Coverage) {
  if (Placing.empty())
    return;
  const std::string Suffix =
      nameSuffix(*Placing.front()->getParent(), Coverage);
  SetVector<Function *> Reaching(Placing.begin(), Placing.end());
  for (size_t Next = 0; Next < Reaching.size(); ++Next)
    for (const Use &U : Reaching[Next]->uses())
      if (isCallee(U))
        Reaching.insert(cast<CallBase>(U.getUser())->getFunction());

  for (Function *F : Reaching)
    if (F->hasLinkOnceODRLinkage())
      renameFunction(*F, Suffix);
}

} // namespace numatype
