// A virtual call is guarded with its receiver, in case the override is
// prebuilt. That hides the caller's owner from a rewritten override, whose
// result belongs to it. So the caller also *hands over* its owner, addressed to
// the function that it calls, and such an override takes it on entry.

#ifndef NUMATYPE_PLUGIN_LOWER_HANDOVER_H
#define NUMATYPE_PLUGIN_LOWER_HANDOVER_H

#include "lower/FirstAsked.h"

namespace numatype {

/// Makes each override that may allocate for its caller take the owner, as the
/// outermost of all its chains. Returns those overrides.
llvm::SmallVector<llvm::Function *> takeHandovers(llvm::Module &M,
                                                  const FirstAsked &Known);

/// Hands over \p Owners, if \p Call may reach such an override. Returns whether
/// it is sure to, and so needs no guard.
bool handOver(llvm::CallBase &Call, const Chain &Owners);

} // namespace numatype

#endif
