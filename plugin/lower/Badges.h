// A virtual call may reach a prebuilt override, which needs a guard. Nearly
// always it reaches a rewritten one, which does not. So those have a *badge*
// just before their first instruction, and the caller looks for it.

#ifndef NUMATYPE_PLUGIN_LOWER_BADGES_H
#define NUMATYPE_PLUGIN_LOWER_BADGES_H

#include "lower/FirstAsked.h"

namespace numatype {

/// Gives \p F a badge, if it is a virtual method that has earned one.
void awardBadge(llvm::Function &F, Asked First);

/// Lets \p Copy, which has no guard, run in place of a virtual call whose
/// callee has the right badge. Returns the comparison, or null if there is
/// none.
llvm::Instruction *bypassGuardForBadge(llvm::CallBase &Call,
                                       llvm::CallBase &Copy);

/// The same pair, for an override that takes a handover; see Handover.h.
void awardHandoverBadge(llvm::Function &F);
void bypassGuardForHandoverBadge(llvm::CallBase &Call);

} // namespace numatype

#endif
