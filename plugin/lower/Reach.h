// How one pointer relates to another, as far as owners care.

#ifndef NUMATYPE_PLUGIN_LOWER_REACH_H
#define NUMATYPE_PLUGIN_LOWER_REACH_H

#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstrTypes.h"

namespace numatype {

/// The allocation, variable or argument that \p Address points into.
const llvm::Value *objectOf(const llvm::Value *Address);

/// Whether \p Pointer is in \p Object, or was found by following pointers from
/// it. What an object owns is not on the stack unless the object is. So if such
/// a pointer is not null, the object adds nothing as an outer owner.
bool isReachedFrom(const llvm::Value *Pointer, const llvm::Value *Object);

/// Whether \p Owner is surely in an object when \p Call runs. A null one would
/// defer, however it was reached.
bool isNonNullAt(const llvm::Value *Owner, const llvm::CallBase &Call,
                 const llvm::DominatorTree &Dominators);

} // namespace numatype

#endif
