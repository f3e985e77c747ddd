#include "lower/Link.h"

#include "lower/Runtime.h"
#include "lower/StartUp.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/Module.h"

namespace numatype {
using namespace llvm;

static constexpr StringLiteral LinkName = "numatype.link";

static void shareInLink(GlobalObject &Part) {
  Part.setVisibility(GlobalValue::HiddenVisibility);
  Part.setComdat(Part.getParent()->getOrInsertComdat(Part.getName()));
}

/// Whether a feature says what code must or must not do, not what it may.
static bool isDemand(StringRef Feature) {
  return any_of(std::array{"retpoline", "lvi-", "harden", "reserve-",
                           "execute-only", "strict-align", "fix-cortex"},
                [&](StringRef Part) { return Feature.contains(Part); });
}

/// The linker may keep the copy of a unit that was built for a newer processor.
static void useBaselineInstructions(Function &F) {
  SmallVector<StringRef> Demands;
  for (StringRef Feature :
       split(F.getFnAttribute("target-features").getValueAsString(), ','))
    if (isDemand(Feature))
      Demands.push_back(Feature);
  F.addFnAttr("target-features", join(Demands, ","));
  F.addFnAttr("target-cpu",
              runtime::isX86(*F.getParent()) ? "x86-64" : "generic");
}

Function &createInLink(Module &M, FunctionType *Type, const Twine &Name) {
  Function &F = *Function::createWithDefaultAttr(
      Type, GlobalValue::LinkOnceODRLinkage, /*AddrSpace=*/0, Name, &M);
  shareInLink(F);
  if (runtime::hasQuickPaths(M))
    useBaselineInstructions(F);
  return F;
}

Function &createInAssembly(Module &M, FunctionType *Type, const Twine &Name,
                           const Twine &Text, ArrayRef<Value *> Symbols) {
  Function &F = createInLink(M, Type, Name);
  for (const Attribute::AttrKind Kind :
       {Attribute::Naked, Attribute::NoInline, Attribute::NoCfCheck})
    F.addFnAttr(Kind);
  IRBuilder<> B(BasicBlock::Create(M.getContext(), "", &F));
  const SmallVector<StringRef> Constraints(Symbols.size(), "^Ws");
  const SmallVector<llvm::Type *> Pointers(Symbols.size(), B.getPtrTy());
  B.CreateCall(InlineAsm::get(FunctionType::get(B.getVoidTy(), Pointers, false),
                              Text.str(), join(Constraints, ","),
                              /*hasSideEffects=*/true),
               Symbols);
  B.CreateUnreachable();
  return F;
}

/// Weak where the unit has no use for one, so as to draw nothing into the link.
static GlobalVariable *createOperatorList(Module &M, Comdat *Group) {
  SmallVector<Constant *> Operators;
  for (StringRef Name : detail::skipped_operators) {
    GlobalValue *Known = M.getNamedValue(Name);
    Operators.push_back(
        Known ? Known
              : Function::Create(
                    FunctionType::get(Type::getVoidTy(M.getContext()), false),
                    GlobalValue::ExternalWeakLinkage, Name, M));
  }
  Constant *List = ConstantStruct::getAnon(Operators);
  auto *Global = new GlobalVariable(M, List->getType(), /*isConstant=*/true,
                                    GlobalValue::PrivateLinkage, List,
                                    "numatype.operators");
  Global->setComdat(Group);
  return Global;
}

static GlobalVariable &linkState(Module &M) {
  if (GlobalVariable *Known = M.getNamedGlobal(LinkName))
    return *Known;
  Type *Bytes = ArrayType::get(Type::getInt8Ty(M.getContext()),
                               sizeof(detail::link_state));
  auto &Link = *new GlobalVariable(M, Bytes, /*isConstant=*/false,
                                   GlobalValue::LinkOnceODRLinkage,
                                   Constant::getNullValue(Bytes), LinkName);
  shareInLink(Link);
  Link.setAlignment(Align(alignof(detail::link_state)));
  Link.setNoSanitizeMetadata();

  IRBuilder<> B(atLoad(M, &Link));
  runtime::attach(B, &Link, createOperatorList(M, Link.getComdat()));
  B.SetInsertPoint(atUnload(M, &Link));
  runtime::detach(B, &Link);
  return Link;
}

Value *loadFromLink(IRBuilderBase &B, Type *T, Value *Offset) {
  GlobalVariable &Link = linkState(*B.GetInsertBlock()->getModule());
  return loadState(B, T, B.CreatePtrAdd(&Link, Offset));
}

Value *isMode(IRBuilderBase &B, detail::link_mode Wanted) {
  Value *Mode = loadFromLink(B, B.getInt8Ty(),
                             B.getInt64(offsetof(detail::link_state, mode)));
  return B.CreateICmpEQ(Mode, B.getInt8(static_cast<uint8_t>(Wanted)));
}

Value *isQuiet(IRBuilderBase &B) { return isMode(B, detail::link_mode::quiet); }

LoadInst *loadState(IRBuilderBase &B, Type *T, Value *Address) {
  // Threads may race for it, but either value will do. An atomic load would not
  // be folded into the instruction that uses it.
  LoadInst *Load = B.CreateLoad(T, Address);
  Load->setNoSanitizeMetadata();
  return Load;
}

bool isStateAccess(const Instruction &I) {
  return I.hasMetadata(LLVMContext::MD_nosanitize);
}

} // namespace numatype
