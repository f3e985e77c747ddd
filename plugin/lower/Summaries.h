// When does a function look at the thread's current node? A call needs a guard
// only for the owners that its callee would not find out for itself.

#ifndef NUMATYPE_PLUGIN_LOWER_SUMMARIES_H
#define NUMATYPE_PLUGIN_LOWER_SUMMARIES_H

#include "lower/Chain.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/Module.h"

namespace numatype {

class Summaries {
public:
  explicit Summaries(llvm::Module &M);

  /// The owners that \p Call must be told of, if the current node can matter
  /// to it at all.
  std::optional<Chain> ownersNeededBy(const llvm::CallBase &Call) const;

private:
  /// Bit i: the function asks the current node only after argument i defers.
  /// All bits: it never asks.
  using ArgumentSet = uint64_t;
  static constexpr ArgumentSet NeverAsks = ~ArgumentSet(0);

  llvm::SmallVector<const llvm::Value *, 2>
  ownersKnownTo(const llvm::CallBase &Call) const;
  ArgumentSet summaryOf(const llvm::CallBase &Call) const;
  ArgumentSet askedBefore(const llvm::CallBase &Call) const;

  llvm::DenseMap<const llvm::Function *, ArgumentSet> ByFunction;
};

} // namespace numatype

#endif
