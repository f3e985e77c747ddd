// Decoding the regions that the rewrite marked in a function.

#ifndef NUMATYPE_PLUGIN_LOWER_REGIONS_H
#define NUMATYPE_PLUGIN_LOWER_REGIONS_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/ValueHandle.h"

namespace numatype {

/// For each call inside a region, the regions' owners, outermost first.
using RegionOwners = llvm::DenseMap<const llvm::CallBase *,
                                    llvm::SmallVector<llvm::WeakTrackingVH, 2>>;

/// Replaces the marks in \p F by the instructions that compute their owners.
RegionOwners takeRegions(llvm::Function &F);

} // namespace numatype

#endif
