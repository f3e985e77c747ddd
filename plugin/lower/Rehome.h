// Calls the runtime wherever a string or a vector is handed another's buffer.
// The calls go into the callers, since the method itself may be prebuilt.

#ifndef NUMATYPE_PLUGIN_LOWER_REHOME_H
#define NUMATYPE_PLUGIN_LOWER_REHOME_H

#include "llvm/IR/Module.h"

namespace numatype {

/// Needs the labels, so it comes before any optimisation.
void rehomeAtMoves(llvm::Module &M);

/// Drops the calls that inlining has shown to be for a plain local.
bool dropNeedlessRehoming(llvm::Function &F);

} // namespace numatype

#endif
