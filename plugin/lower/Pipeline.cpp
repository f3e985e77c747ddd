#include "lower/Pipeline.h"

#include "Marks.h"
#include "lower/Accesses.h"
#include "lower/AttachChains.h"
#include "lower/CoverageCheck.h"
#include "lower/EarlyReads.h"
#include "lower/InlineAllocation.h"
#include "lower/Labels.h"
#include "lower/Loans.h"
#include "lower/LowerChains.h"
#include "lower/Rehome.h"
#include "lower/Rename.h"
#include "lower/Runtime.h"
#include "lower/Simplify.h"
#include "lower/Tracking.h"

#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/PrettyStackTrace.h"

namespace numatype {
using namespace llvm;

static void replaceMarks(Module &M) {
  pinNames(M);
  lowerLoans(M);
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    const PrettyStackTraceFormat Crash("numatype: lowering function '%s'",
                                       F.getName().str().c_str());
    attachChains(F);
  }
  lowerTracking(M);
  rehomeAtMoves(M);
  removeLabels(M);
  for (StringRef Name : {marks::Begin, marks::End, marks::Note, marks::Untrack})
    if (Function *Mark = M.getFunction(Name))
      Mark->eraseFromParent();
}

static void finishLowering(Module &M, const Lowering &Wanted) {
  if (!Wanted.MayUseAssembly)
    runtime::forbidAssembly(M);
  lowerChains(M, Wanted.Coverage);
  emitCoverageCheck(M, Wanted.Coverage);
}

namespace {

struct ReplaceMarksPass : PassInfoMixin<ReplaceMarksPass> {
  static bool isRequired() { return true; }
  static PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    replaceMarks(M);
    return PreservedAnalyses::none();
  }
};

struct PruneChainsPass : PassInfoMixin<PruneChainsPass> {
  static PreservedAnalyses run(Function &F, FunctionAnalysisManager &) {
    bool Changed = dropNeedlessPeeks(F);
    Changed |= dropNeedlessRehoming(F);
    Changed |= pruneChains(F);
    return Changed ? PreservedAnalyses::allInSet<CFGAnalyses>()
                   : PreservedAnalyses::all();
  }
};

struct LowerChainsPass : PassInfoMixin<LowerChainsPass> {
  static bool isRequired() { return true; }
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) const {
    finishLowering(M, Wanted);
    return PreservedAnalyses::none();
  }

  Lowering Wanted;
};

struct InlineAllocationPass : PassInfoMixin<InlineAllocationPass> {
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &Analyses) const {
    inlineAllocation(
        M,
        Analyses.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager(),
        OnlyOwned);
    return PreservedAnalyses::none();
  }

  bool OnlyOwned;
};

struct TraceAccessesPass : PassInfoMixin<TraceAccessesPass> {
  static bool isRequired() { return true; }
  static PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    traceAccesses(M);
    return PreservedAnalyses::none();
  }
};

} // namespace

void addLowering(PassBuilder &Builder, const Lowering &Wanted) {
  Builder.registerPipelineStartEPCallback(
      [](ModulePassManager &Passes, OptimizationLevel) {
        Passes.addPass(ReplaceMarksPass());
      });
  Builder.registerPeepholeEPCallback(
      [](FunctionPassManager &Passes, OptimizationLevel) {
        Passes.addPass(PruneChainsPass());
      });
  // The callback's further parameters depend on the version of LLVM.
  Builder.registerOptimizerEarlyEPCallback(
      [Wanted, Added = false](ModulePassManager &Passes, auto...) mutable {
        // A fat LTO object is optimised twice.
        if (!std::exchange(Added, true))
          Passes.addPass(LowerChainsPass{{}, Wanted});
      });
  // Last, so that no loop is optimised the less for them, and only the accesses
  // that the program really makes are seen.
  Builder.registerOptimizerLastEPCallback(
      [Wanted, Added = false](ModulePassManager &Passes, auto...) mutable {
        if (std::exchange(Added, true))
          return;
        if (Wanted.TracesAccesses)
          Passes.addPass(TraceAccessesPass());
        else if (Wanted.Coverage.PlacesAnything)
          Passes.addPass(InlineAllocationPass{{}, Wanted.Coverage.IsPartial});
      });
}

void addImmediateLowering(PassBuilder &Builder, const Lowering &Wanted) {
  // The first pass to run is the one that verifies or writes out the module.
  Builder.getPassInstrumentationCallbacks()
      ->registerBeforeNonSkippedPassCallback(
          [Wanted, Done = false](StringRef, Any Unit) mutable {
            const auto *const *M = any_cast<const Module *>(&Unit);
            if (!M || std::exchange(Done, true))
              return;
            replaceMarks(const_cast<Module &>(**M));
            finishLowering(const_cast<Module &>(**M), Wanted);
            if (Wanted.TracesAccesses)
              traceAccesses(const_cast<Module &>(**M));
          });
}

} // namespace numatype
