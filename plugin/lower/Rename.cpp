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

static void renameFunction(Function &F, const Twine &Suffix, bool WantsAlias) {
  const std::string Name = F.getName().str();
  F.setName(Name + Suffix);
  moveToOwnComdat(F);
  // This unit has no use for that address, and another's must not be an alias.
  if (WantsAlias && !isCheckedByAddress(F))
    keepAddress(F, Name);
  F.setVisibility(GlobalValue::HiddenVisibility);
}

static bool addressMatters(const Function &F) {
  return !F.hasGlobalUnnamedAddr() && F.hasAddressTaken();
}

static SetVector<Function *> withCallers(ArrayRef<Function *> Callees) {
  SetVector<Function *> Reaching(Callees.begin(), Callees.end());
  for (size_t Next = 0; Next < Reaching.size(); ++Next)
    for (const Use &U : Reaching[Next]->uses())
      if (isCallee(U))
        Reaching.insert(cast<CallBase>(U.getUser())->getFunction());
  return Reaching;
}

void renameInlineFunctions(ArrayRef<Function *> Placing,
                           ArrayRef<Function *> Rehoming,
                           const marks::UnitCoverage &Coverage) {
  const SetVector<Function *> Rehomers = withCallers(Rehoming);
  SetVector<Function *> All = withCallers(Placing);
  All.set_union(Rehomers);
  if (All.empty())
    return;
  const std::string Suffix = nameSuffix(*All.front()->getParent(), Coverage);
  for (Function *F : All) {
    if (!F->hasLinkOnceODRLinkage() || keepsItsName(*F))
      continue;
    if (Rehomers.contains(F))
      renameFunction(*F, Suffix + ".rehome", addressMatters(*F));
    else
      renameFunction(*F, Suffix, /*WantsAlias=*/true);
  }
}

} // namespace numatype
