// A guard costs its function code, a landing pad and a saved register. A
// *relay* takes those on: it makes the call for its caller.
//
// It passes registers through whatever they hold, so one relay serves every
// signature that has only a few integers and pointers. If the owners change
// nothing, it jumps to the callee. Only x86-64 has relays.

#ifndef NUMATYPE_PLUGIN_LOWER_RELAYS_H
#define NUMATYPE_PLUGIN_LOWER_RELAYS_H

#include "lower/Chain.h"

namespace numatype {

bool canRelay(const llvm::CallBase &Call, size_t OwnerCount);

/// Replaces \p Call by one of a relay.
void relay(llvm::CallBase &Call, const Chain &Owners);

} // namespace numatype

#endif
