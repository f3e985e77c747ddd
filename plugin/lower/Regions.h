// Which calls are in the regions that the rewrite marked in a function.

#ifndef NUMATYPE_PLUGIN_LOWER_REGIONS_H
#define NUMATYPE_PLUGIN_LOWER_REGIONS_H

#include "lower/Chain.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/ValueHandle.h"

#include <deque>

namespace numatype {

class Regions {
public:
  /// Replaces the marks in \p F by the instructions that compute their owners.
  /// \p Own is the function's own owner, or null.
  Regions(llvm::Function &F, llvm::Value *Own);

  /// Deletes all that was computed for the marks and is in no chain by now.
  ~Regions();

  bool contain(const llvm::CallBase &Call) const {
    return Innermost.contains(&Call);
  }

  /// The function's own owner, then those of the regions around \p Call.
  Chain ownersOf(const llvm::CallBase &Call) const;

private:
  struct Region {
    llvm::CallInst *Begin = nullptr;
    Region *Parent = nullptr;
    /// An owner may be the result of a call, which is replaced to get a chain.
    llvm::SmallVector<llvm::WeakTrackingVH, 2> Owners;
  };

  void findCalls(Region &R);
  llvm::Instruction *include(llvm::Instruction &I, Region &R);
  void setOwners(Region &R, llvm::Value *Owner);

  Region Body;
  std::deque<Region> OutermostFirst;
  llvm::DenseMap<const llvm::Instruction *, Region *> Innermost;
  llvm::SmallVector<llvm::WeakTrackingVH> MaybeUnused;
};

} // namespace numatype

#endif
