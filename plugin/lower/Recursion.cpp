#include "lower/Recursion.h"

#include "lower/Reach.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

namespace numatype {
using namespace llvm;

/// The sole owner that \p Call needs, if its argument \p Index is reached from
/// that. The callee then has no use for the owner once it asks the argument, so
/// a recursion never has more than one to pass on.
static Value *ownerToPass(const CallBase &Call, unsigned Index,
                          const Summaries &Known) {
  const Chain Needed = ownersNeededBy(Call, Known.ofCallee(Call));
  return Needed.size() == 1 && isReachedFrom(Call.getArgOperand(Index),
                                             objectOf(Needed.front()))
             ? Needed.front()
             : nullptr;
}

static SmallVector<CallBase *> directCallsTo(Function &F) {
  SmallVector<CallBase *> Calls;
  for (const Use &U : F.uses())
    if (auto *Call = dyn_cast<CallBase>(U.getUser()))
      if (Call->isCallee(&U) && rewrittenCallee(*Call) == &F)
        Calls.push_back(Call);
  return Calls;
}

static bool canMoveBody(const Function &F) {
  return !F.isVarArg() && !F.hasOptNone() && !F.isPresplitCoroutine() &&
         none_of(F.args(),
                 [](const Argument &A) {
                   return A.hasPassPointeeByValueCopyAttr();
                 }) &&
         none_of(F, [](const BasicBlock &Block) {
           return Block.hasAddressTaken() || Block.getTerminatingMustTailCall();
         });
}

/// The argument along which \p F descends under a guard.
static std::optional<unsigned> descendingArgument(Function &F,
                                                  const Summaries &Known) {
  for (const CallBase *Call : directCallsTo(F))
    if (Call->getFunction() == &F)
      for (const Argument &A : F.args())
        if (A.getType()->isPointerTy())
          if (const Value *Owner = ownerToPass(*Call, A.getArgNo(), Known);
              Owner && isReachedFrom(Owner, &A))
            return A.getArgNo();
  return std::nullopt;
}

static Function &moveBody(Function &Old) {
  SmallVector<Type *> Parameters(Old.getFunctionType()->params());
  Parameters.push_back(PointerType::getUnqual(Old.getContext()));
  Function &New = *Function::Create(
      FunctionType::get(Old.getReturnType(), Parameters, /*isVarArg=*/false),
      Old.getLinkage(), Old.getName() + ".owned", Old.getParent());
  New.copyAttributesFrom(&Old);
  New.setLinkage(GlobalValue::InternalLinkage);
  New.setSubprogram(Old.getSubprogram());
  Old.setSubprogram(nullptr);
  New.splice(New.begin(), &Old);
  for (auto [From, To] : zip(Old.args(), New.args())) {
    From.replaceAllUsesWith(&To);
    To.takeName(&From);
  }
  return New;
}

/// A call of \p Old's moved body, that is not yet in any block.
static CallBase *callWithOwner(Function &Moved, const CallBase &Old,
                               Value *Owner) {
  SmallVector<Value *> Arguments(Old.args());
  Arguments.push_back(Owner);
  CallBase *New = nullptr;
  if (const auto *Invoke = dyn_cast<InvokeInst>(&Old))
    New = InvokeInst::Create(&Moved, Invoke->getNormalDest(),
                             Invoke->getUnwindDest(), Arguments);
  else
    New = CallInst::Create(&Moved, Arguments);
  New->setAttributes(Old.getAttributes());
  New->setCallingConv(Moved.getCallingConv());
  return New;
}

static void forwardWithoutOwner(Function &Old, Function &Moved) {
  IRBuilder<> B(BasicBlock::Create(Old.getContext(), "", &Old));
  SmallVector<Value *> Arguments(make_pointer_range(Old.args()));
  Arguments.push_back(ConstantPointerNull::get(B.getPtrTy()));
  CallInst *Call = B.CreateCall(&Moved, Arguments);
  Call->setAttributes(Moved.getAttributes().removeFnAttributes(B.getContext()));
  Call->setCallingConv(Moved.getCallingConv());
  Call->setTailCall();
  if (Call->getType()->isVoidTy())
    B.CreateRetVoid();
  else
    B.CreateRet(Call);
}

/// Makes the new argument the outermost owner of each call that needs it.
static void addOwnerToChains(Function &Moved, Asked Descending,
                             const Summaries &Known) {
  const DominatorTree Dominators(Moved);
  for (CallBase *Call : chainedCalls(Moved)) {
    if (Known.ofCall(*Call, Dominators).includes(Descending))
      continue;
    Chain Owners{std::prev(Moved.arg_end())};
    append_range(Owners, chainOperands(*Call));
    setChain(*Call, Owners);
  }
}

void passOwnersDownRecursion(Module &M, const Summaries &Known) {
  for (Function *F : to_vector(make_pointer_range(M))) {
    const std::optional<unsigned> Index = descendingArgument(*F, Known);
    if (!Index || !canMoveBody(*F))
      continue;
    Function &Moved = moveBody(*F);
    forwardWithoutOwner(*F, Moved);
    addOwnerToChains(Moved, Asked::argument(*Index), Known);
    for (CallBase *Call : directCallsTo(*F))
      if (Value *Owner = ownerToPass(*Call, *Index, Known))
        ReplaceInstWithInst(Call, callWithOwner(Moved, *Call, Owner));
  }
}

} // namespace numatype
