// Tracking the numa<> objects that cannot do so themselves.

#ifndef NUMATYPE_PLUGIN_LOWER_TRACKING_H
#define NUMATYPE_PLUGIN_LOWER_TRACKING_H

#include "llvm/IR/Module.h"

namespace numatype {

/// Turns each marks::Track on a variable or a constructor into runtime calls.
void lowerTracking(llvm::Module &M);

} // namespace numatype

#endif
