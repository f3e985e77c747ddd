#include "lower/Tracking.h"

#include "Marks.h"
#include "lower/Labels.h"
#include "lower/Runtime.h"
#include "lower/StartUp.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/EscapeEnumerator.h"

namespace numatype {
using namespace llvm;
using runtime::Range;

static std::optional<Range> toRange(const std::optional<LabelValues> &Label) {
  if (!Label)
    return std::nullopt;
  return Range{(*Label)[0], (*Label)[1], (*Label)[2]};
}

/// Both kinds of annotation have the variable first and the text second.
static std::optional<Range> annotatedRange(const User &Annotation) {
  StringRef Text;
  getConstantStringInfo(Annotation.getOperand(1), Text);
  return toRange(parseLabel(Text, marks::Track));
}

static void trackLocals(Module &M) {
  Function *Untrack = M.getFunction(marks::Untrack);
  DenseMap<Value *, SmallVector<Range, 1>> Ranges;
  for (Function &Annotate : M) {
    if (Annotate.getIntrinsicID() != Intrinsic::var_annotation)
      continue;
    for (User *Annotation : make_early_inc_range(Annotate.users()))
      if (const std::optional<Range> R = annotatedRange(*Annotation)) {
        IRBuilder<> B(cast<Instruction>(Annotation));
        runtime::track(B, Annotation->getOperand(0), *R);
        Ranges[Annotation->getOperand(0)].push_back(*R);
        cast<Instruction>(Annotation)->eraseFromParent();
      }
  }
  if (!Untrack)
    return;
  for (User *Mark : make_early_inc_range(Untrack->users())) {
    IRBuilder<> B(cast<Instruction>(Mark));
    for (const Range R : Ranges.lookup(Mark->getOperand(0)))
      runtime::untrack(B, Mark->getOperand(0), R);
    cast<Instruction>(Mark)->eraseFromParent();
  }
}

/// No code runs when a thread's copy comes into being, so track at each use.
static void trackThreadLocal(GlobalVariable &Variable, Range R) {
  for (User *U : Variable.users())
    if (auto *Address = dyn_cast<IntrinsicInst>(U)) {
      IRBuilder<> B(Address->getNextNode());
      runtime::trackForThread(B, Address, R);
    }
}

static void trackWhileLoaded(GlobalVariable &Variable, Range R) {
  IRBuilder<> B(atLoad(*Variable.getParent()));
  runtime::track(B, &Variable, R);
  B.SetInsertPoint(atUnload(*Variable.getParent()));
  runtime::untrack(B, &Variable, R);
}

static void trackGlobals(Module &M) {
  const GlobalVariable *Annotations =
      M.getNamedGlobal("llvm.global.annotations");
  if (!Annotations)
    return;
  for (Value *Entry : Annotations->getInitializer()->operands()) {
    const auto &Annotation = *cast<User>(Entry);
    auto *Variable = dyn_cast<GlobalVariable>(Annotation.getOperand(0));
    const std::optional<Range> R = annotatedRange(Annotation);
    if (!Variable || !R)
      continue;
    if (Variable->isThreadLocal())
      trackThreadLocal(*Variable, *R);
    else
      trackWhileLoaded(*Variable, *R);
  }
}

static void trackFromEntry(Function &Constructor, Range R) {
  Argument *This = Constructor.getArg(0);
  BasicBlock &Entry = Constructor.getEntryBlock();
  IRBuilder<> B(&Entry, Entry.getFirstNonPHIOrDbgOrAlloca());
  runtime::track(B, This, R);

  EscapeEnumerator Exits(Constructor, "unwind.untrack");
  while (IRBuilder<> *Exit = Exits.Next())
    if (isa<ResumeInst>(*Exit->GetInsertPoint()))
      runtime::untrack(*Exit, This, R);
}

void lowerTracking(Module &M) {
  trackLocals(M);
  trackGlobals(M);
  for (Function &F : M)
    if (const auto R = toRange(findLabel(F.getAttributes(), marks::Track)))
      if (!F.isDeclaration())
        trackFromEntry(F, *R);
}

} // namespace numatype
