// Puts the pop of a `new`, and the push of a `delete`, in front of the call.
//
// That takes some sixty bytes each time, and slows a block of the ordinary heap
// a little. So it is for units that place something, and their hottest calls.

#ifndef NUMATYPE_PLUGIN_LOWER_INLINEALLOCATION_H
#define NUMATYPE_PLUGIN_LOWER_INLINEALLOCATION_H

#include "llvm/IR/PassManager.h"

namespace numatype {

/// \p OnlyOwned leaves out the calls that have no owner of their own.
void inlineAllocation(llvm::Module &M, llvm::FunctionAnalysisManager &Analyses,
                      bool OnlyOwned);

} // namespace numatype

#endif
