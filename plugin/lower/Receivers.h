// A rewritten callee names its own owners, and must know its caller's to place
// its result. Only a prebuilt one is to be guarded with its receiver. So such a
// receiver joins its chain last, once inlining and devirtualisation are over,
// and for a direct call it is the linker that decides, by a marker.

#ifndef NUMATYPE_PLUGIN_LOWER_RECEIVERS_H
#define NUMATYPE_PLUGIN_LOWER_RECEIVERS_H

#include "lower/Chain.h"

namespace numatype {

/// Whether \p Call may need a receiver that its chain does not have.
bool lacksReceiver(const llvm::CallBase &Call);

/// Puts beside a direct call that does a copy that does not, which runs if the
/// callee has a marker. Null if there is no need.
llvm::CallBase *copyForMarker(llvm::CallBase &Call);

/// Adds that receiver to \p Owners. It is null if the callee has a marker.
void addReceiver(llvm::CallBase &Call, Chain &Owners);

} // namespace numatype

#endif
