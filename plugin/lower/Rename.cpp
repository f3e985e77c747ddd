#include "lower/Rename.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/xxhash.h"

namespace numatype {
using namespace llvm;

static constexpr StringLiteral KeepsName = "numatype_keeps_name";

/// Control-flow integrity accepts a function's own address, and not an alias.
static bool isCheckedByAddress(const Function &F) {
  return F.hasMetadata(LLVMContext::MD_type);
}

void pinNames(Module &M) {
  // A table of labels is shared with the copy that has the old name, and a jump
  // from one copy into another is fatal.
  const auto IsJumpedTo = [](BasicBlock &B) { return B.hasAddressTaken(); };
  for (Function &F : M)
    if (F.hasLinkOnceODRLinkage() &&
        (any_of(F, IsJumpedTo) ||
         (isCheckedByAddress(F) && F.hasAddressTaken())))
      F.addFnAttr(KeepsName);
}

bool keepsItsName(const Function &F) { return F.hasFnAttribute(KeepsName); }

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

static void keepAddress(Function &F, StringRef OldName) {
  GlobalAlias *Alias =
      GlobalAlias::create(GlobalValue::LinkOnceAnyLinkage, OldName, &F);
  Alias->setVisibility(F.getVisibility());
  Alias->setDSOLocal(F.isDSOLocal());
  if (!F.hasGlobalUnnamedAddr())
    F.replaceUsesWithIf(Alias, [](Use &U) {
      return !isCallee(U) && !isa<GlobalAlias>(U.getUser());
    });
}

static void renameFunction(Function &F, StringRef Suffix) {
  const std::string Name = F.getName().str();
  F.setName(Name + Suffix);
  moveToOwnComdat(F);
  // This unit has no use for that address, and another's must not be an alias.
  if (!isCheckedByAddress(F))
    keepAddress(F, Name);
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
    if (F->hasLinkOnceODRLinkage() && !keepsItsName(*F))
      renameFunction(*F, Suffix);
}

} // namespace numatype
