// Calls that the runtime cannot make sense of unless it is told of them first.

#ifndef NUMATYPE_PLUGIN_LOWER_ANNOUNCEMENTS_H
#define NUMATYPE_PLUGIN_LOWER_ANNOUNCEMENTS_H

#include "llvm/IR/InstrTypes.h"

namespace numatype {

/// Tells the runtime if \p Call starts a thread, or gives a fiber its stack.
void announce(llvm::CallBase &Call);

} // namespace numatype

#endif
