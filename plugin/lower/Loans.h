// A plain local defers, which means nothing to another thread. While it is
// *lent*, it is tracked with the node of its owner.

#ifndef NUMATYPE_PLUGIN_LOWER_LOANS_H
#define NUMATYPE_PLUGIN_LOWER_LOANS_H

#include "llvm/IR/Module.h"

namespace numatype {

/// Turns marks::Lend and marks::Reclaim into runtime calls. It must come before
/// chains are attached, and while marks::Untrack still shows where locals die.
void lowerLoans(llvm::Module &M);

} // namespace numatype

#endif
