// Until something is placed, no owner answers with a node. Code then has no use
// for guards, nor for the calls that work out their owners.

#ifndef NUMATYPE_PLUGIN_LOWER_QUIET_H
#define NUMATYPE_PLUGIN_LOWER_QUIET_H

#include "llvm/IR/InstrTypes.h"

namespace numatype {

/// Puts beside \p Call a copy with no chain, which runs while nothing is
/// placed.
llvm::CallBase &copyForQuiet(llvm::CallBase &Call);

void skipQueriesWhileQuiet(llvm::Function &F);

} // namespace numatype

#endif
