// For a PROFILE build: has loads and stores report themselves to the runtime.

#ifndef NUMATYPE_PLUGIN_LOWER_ACCESSES_H
#define NUMATYPE_PLUGIN_LOWER_ACCESSES_H

#include "llvm/IR/Module.h"

namespace numatype {

void traceAccesses(llvm::Module &M);

} // namespace numatype

#endif
