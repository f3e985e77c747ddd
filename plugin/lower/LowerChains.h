// The last step of lowering, after inlining.

#ifndef NUMATYPE_PLUGIN_LOWER_LOWERCHAINS_H
#define NUMATYPE_PLUGIN_LOWER_LOWERCHAINS_H

#include "Marks.h"

#include "llvm/IR/Module.h"

namespace numatype {

/// Removes every chain. A call that still needs its owners either takes them
/// as arguments, if it is to `operator new`, or gets a guard.
void lowerChains(llvm::Module &M, const marks::UnitCoverage &Coverage);

} // namespace numatype

#endif
