// The first step of lowering, before any optimisation.

#ifndef NUMATYPE_PLUGIN_LOWER_ATTACHCHAINS_H
#define NUMATYPE_PLUGIN_LOWER_ATTACHCHAINS_H

#include "llvm/IR/Function.h"

namespace numatype {

/// Gives each call in \p F that may allocate its chain: F's own owner, then
/// the regions around the call, then the call's receiver.
void attachChains(llvm::Function &F);

} // namespace numatype

#endif
