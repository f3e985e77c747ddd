// When does a function look at the thread's current node? A call needs a guard
// only for the owners that its callee would not find out for itself.

#ifndef NUMATYPE_PLUGIN_LOWER_FIRSTASKED_H
#define NUMATYPE_PLUGIN_LOWER_FIRSTASKED_H

#include "lower/Chain.h"
#include "lower/Labels.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"

namespace numatype {

/// The arguments that some code asks before it asks the current node. To ask
/// an argument is to have an owner that is reached from it, and is not null.
class Asked {
public:
  /// Code that may ask the current node at once.
  Asked() = default;
  /// Code that never does.
  static Asked everything() { return Asked(~uint64_t(0)); }
  static Asked argument(unsigned Index) {
    return Asked(Index < MostArguments ? uint64_t(1) << Index : 0);
  }
  static Asked receiverAmong(llvm::AttributeList Attributes) {
    return argument(firstArgument(Attributes));
  }

  bool includes(Asked Other) const {
    return Other.Bits != 0 && (Bits & Other.Bits) == Other.Bits;
  }
  bool operator==(Asked Other) const { return Bits == Other.Bits; }
  Asked operator|(Asked Other) const { return Asked(Bits | Other.Bits); }
  Asked operator&(Asked Other) const { return Asked(Bits & Other.Bits); }

private:
  static constexpr unsigned MostArguments = 63;
  explicit Asked(uint64_t Bits) : Bits(Bits) {}

  uint64_t Bits = 0;
};

/// The owners that \p Call must be told of, if its callee asks \p First.
Chain ownersNeededBy(const llvm::CallBase &Call, Asked First);

/// Whether it needs none if its callee asks its receiver first.
bool isSparedByReceiver(const llvm::CallBase &Call);

/// What each function of a module asks first.
class FirstAsked {
public:
  explicit FirstAsked(llvm::Module &M);

  Asked of(const llvm::Function *F) const { return ByFunction.lookup(F); }
  Asked ofCallee(const llvm::CallBase &Call) const {
    return of(rewrittenCallee(Call));
  }

  /// The arguments of its own function that \p Call asks.
  Asked ofCall(const llvm::CallBase &Call,
               const llvm::DominatorTree &Dominators) const;

private:
  Asked throughCallee(const llvm::CallBase &Call) const;

  llvm::DenseMap<const llvm::Function *, Asked> ByFunction;
};

} // namespace numatype

#endif
