// A virtual call tests first whether anything is placed, and then for a badge.
// The first test is all that a program pays which places nothing. For any other
// it is wasted, so it is left out where that is likely to matter.

#ifndef NUMATYPE_PLUGIN_LOWER_BADGEDCALLS_H
#define NUMATYPE_PLUGIN_LOWER_BADGEDCALLS_H

#include "llvm/IR/Instructions.h"

namespace numatype {

struct BadgedCall {
  llvm::BranchInst *IfQuiet;
  llvm::Instruction *HasBadge;
  llvm::CallBase *Unguarded;
};

/// \p Calls are those of one function. A short loop gets a second version,
/// which runs once something is placed. Any other call has its tests swapped if
/// the unit \p ExpectsPlacing.
void favourPlacedCode(llvm::ArrayRef<BadgedCall> Calls, bool ExpectsPlacing);

} // namespace numatype

#endif
