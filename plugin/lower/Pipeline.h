// Where the steps of lowering go in LLVM's optimisation pipeline.

#ifndef NUMATYPE_PLUGIN_LOWER_PIPELINE_H
#define NUMATYPE_PLUGIN_LOWER_PIPELINE_H

#include "Marks.h"

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace numatype {

struct Lowering {
  marks::UnitCoverage Coverage;
  bool TracesAccesses;
  /// Not if another assembler is given Intel's syntax.
  bool MayUseAssembly;
};

/// Attaches chains before optimisation, and lowers them after inlining.
void addLowering(llvm::PassBuilder &Builder, const Lowering &Wanted);

/// For a compilation that runs no pipeline, as the first half of -save-temps
/// does. Its second half has no plugin, so all lowering must be done now.
void addImmediateLowering(llvm::PassBuilder &Builder, const Lowering &Wanted);

} // namespace numatype

#endif
