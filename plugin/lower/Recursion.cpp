#include "lower/Recursion.h"

#include "lower/Calls.h"
#include "lower/Reach.h"

namespace numatype {
using namespace llvm;

/// Whether the innermost of \p Owners leaves the others nothing to answer.
static bool speaksForAll(const Chain &Owners, CallBase &Call) {
  const auto LeadsToIt = [&](const Value *Outer) {
    return isReachedFrom(Owners.back(), objectOf(Outer));
  };
  return Owners.size() == 1 ||
         (all_of(Owners, LeadsToIt) &&
          isNonNullAt(Owners.back(), Call, DominatorTree(*Call.getFunction())));
}

/// The optimiser replaces a load by whatever was last stored there.
static bool isNullOrHeldBy(const Value *Pointer, const Value *Object) {
  const auto IsHeld = [&](const Value *V) {
    return isa<ConstantPointerNull>(V) || isReachedFrom(V, Object) ||
           (isa<Instruction>(V) && any_of(V->users(), [&](const User *U) {
              const auto *Store = dyn_cast<StoreInst>(U);
              return Store && objectOf(Store->getPointerOperand()) == Object;
            }));
  };
  const auto *Merged = dyn_cast<PHINode>(Pointer);
  return IsHeld(Pointer) || (Merged && all_of(Merged->operands(), IsHeld));
}

/// The one owner that \p Call needs, if that holds its argument \p Index. The
/// callee then has no use for the owner once it asks the argument, so a
/// recursion never has more than one to pass on.
static Value *ownerToPass(CallBase &Call, unsigned Index,
                          const FirstAsked &Known) {
  const Chain Needed = ownersNeededBy(Call, Known.ofCallee(Call));
  const bool CanPass =
      !Needed.empty() &&
      isNullOrHeldBy(Call.getArgOperand(Index), objectOf(Needed.back())) &&
      speaksForAll(Needed, Call);
  return CanPass ? Needed.back() : nullptr;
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
                                                  const FirstAsked &Known) {
  for (CallBase *Call : directCallsTo(F))
    if (Call->getFunction() == &F)
      for (const Argument &A : F.args())
        if (A.getType()->isPointerTy())
          if (const Value *Owner = ownerToPass(*Call, A.getArgNo(), Known);
              Owner && isReachedFrom(Owner, &A))
            return A.getArgNo();
  return std::nullopt;
}

static Function &moveBody(Function &Old) {
  Function &New = *Function::Create(withMorePointers(*Old.getFunctionType(), 1),
                                    Old.getLinkage(), Old.getName() + ".owned",
                                    Old.getParent());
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

static Argument *newOwner(Function &Moved) {
  return std::prev(Moved.arg_end());
}

static void forwardWithoutOwner(Function &Old, Function &Moved) {
  SmallVector<Value *> Arguments(make_pointer_range(Old.args()));
  Arguments.push_back(Constant::getNullValue(newOwner(Moved)->getType()));
  CallInst *Call = CallInst::Create(&Moved, Arguments);
  Call->setAttributes(
      Moved.getAttributes().removeFnAttributes(Old.getContext()));
  Call->setCallingConv(Moved.getCallingConv());
  Call->setTailCall();
  returnResultOf(*Call, Old);
}

/// Makes the new argument the outermost owner of each call that needs it.
static void addOwnerToChains(Function &Moved, Asked Descending,
                             const FirstAsked &Known) {
  const DominatorTree Dominators(Moved);
  for (CallBase *Call : chainedCalls(Moved))
    if (!Known.ofCall(*Call, Dominators).includes(Descending))
      addOutermost(*Call, newOwner(Moved));
}

void passOwnersDownRecursion(Module &M, const FirstAsked &Known) {
  SmallVector<std::tuple<Function *, Function *, unsigned>> Recursions;
  for (Function *F : to_vector(make_pointer_range(M))) {
    const std::optional<unsigned> Index = descendingArgument(*F, Known);
    if (!Index || !canMoveBody(*F))
      continue;
    Function &Moved = moveBody(*F);
    forwardWithoutOwner(*F, Moved);
    addOwnerToChains(Moved, Asked::argument(*Index), Known);
    Recursions.emplace_back(F, &Moved, *Index);
  }
  // Last, since a call that has lost its chain cannot be given another owner.
  for (const auto &[Old, Moved, Index] : Recursions)
    for (CallBase *Call : directCallsTo(*Old))
      if (Value *Owner = ownerToPass(*Call, Index, Known))
        extendCall(*Call, *Moved, Owner);
}

} // namespace numatype
