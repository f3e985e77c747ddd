// A `new` skips `operator new`, and takes its owners straight to the runtime.
// But the linker may bind that name to something else in this executable or
// library alone, as --wrap does. So the call goes through a gate that each of
// them has for itself. That leads to a stub, which calls `operator new` under a
// guard, until the stub has found that this is the usual one.

#ifndef NUMATYPE_PLUGIN_LOWER_DIRECTNEW_H
#define NUMATYPE_PLUGIN_LOWER_DIRECTNEW_H

#include "lower/Chain.h"

namespace numatype {

/// Whether \p Call is to a global `operator new` that takes only a size.
bool isPlainNew(const llvm::CallBase &Call);

/// Replaces such a call by one that takes its owners as arguments.
void newFor(llvm::CallBase &Call, const Chain &Owners);

} // namespace numatype

#endif
