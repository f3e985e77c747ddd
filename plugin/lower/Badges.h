// A virtual call may reach a prebuilt override, which needs a guard. Nearly
// always it reaches a rewritten one, which does not. So those begin with a
// *badge*, a no-op that no compiler emits, and the caller looks for it.

#ifndef NUMATYPE_PLUGIN_LOWER_BADGES_H
#define NUMATYPE_PLUGIN_LOWER_BADGES_H

#include "lower/FirstAsked.h"

namespace numatype {

/// Gives \p F a badge, if it is a virtual method that has earned one.
void awardBadge(llvm::Function &F, Asked First);

/// Puts beside a virtual call that needs a guard a copy with no chain, which
/// runs in its place if the callee has the right badge. Returns whether it did.
bool bypassGuardForBadge(llvm::CallBase &Call);

/// The same pair, for an override that takes a handover; see Handover.h.
void awardHandoverBadge(llvm::Function &F);
void bypassGuardForHandoverBadge(llvm::CallBase &Call);

} // namespace numatype

#endif
