// A `new` skips `operator new`, and takes its owners straight to the runtime.
// But the linker may bind that name to something else in this executable or
// library alone, as --wrap does. So the call goes through a gate that each of
// them has for itself, and that goes by the link's mode.

#ifndef NUMATYPE_PLUGIN_LOWER_DIRECTNEW_H
#define NUMATYPE_PLUGIN_LOWER_DIRECTNEW_H

#include "lower/Chain.h"

namespace numatype {

/// Whether \p Call is to a global `operator new` that takes only a size.
bool isPlainNew(const llvm::CallBase &Call);

/// Replaces such a call by one that takes its owners as arguments.
void newFor(llvm::CallBase &Call, const Chain &Owners);

/// Whether \p Call is such a replacement: of a size, and the innermost owner.
bool isOwnedNew(const llvm::CallBase &Call);
bool isNewGate(const llvm::Function &F);

} // namespace numatype

#endif
