// What a function does with its operands, as far as its callers care.

#ifndef NUMATYPE_PLUGIN_FLOW_SUMMARY_H
#define NUMATYPE_PLUGIN_FLOW_SUMMARY_H

#include "flow/MayAllocate.h"
#include "flow/Transfer.h"

#include "llvm/ADT/SetVector.h"

#include <memory>

namespace numatype {

/// Every path in it starts at a parameter, a capture, `this` or a static.
struct Summary {
  struct Operand {
    AccessPath Root;
    /// The fate is that of its address, and not of what it holds.
    bool IsAddress;
    Fate Where;

    bool operator==(const Operand &Other) const {
      return Root == Other.Root && IsAddress == Other.IsAddress &&
             Where == Other.Where;
    }
  };

  /// Those that are kept or returned.
  llvm::SmallVector<Operand, 1> Operands;
  /// What the result leads into, if it is a reference or a pointer.
  MaybePath Result;
  /// The pointers that it points elsewhere. An inexact path stands for all
  /// those in its root.
  llvm::SmallVector<AccessPath, 1> Changed;

  /// Where it may store memory, whatever that comes from.
  enum Reach { Nowhere, InReceiver, InOperands } Stores = Nowhere;

  bool operator==(const Summary &Other) const {
    return Operands == Other.Operands && Result == Other.Result &&
           Changed == Other.Changed && Stores == Other.Stores;
  }
};

/// Summarises each function when it is first asked for, callees first. Those in
/// a cycle are then redone until they settle.
class Summaries {
public:
  explicit Summaries(const MayAllocate &Allocates) : Allocates(Allocates) {}

  /// Null if \p Function has no body to go by, or is the standard library's.
  const Summary *of(const clang::FunctionDecl &Function);

  /// The same for the callee of \p Call, unless that may be overridden.
  const Summary *ofCallee(clang::Stmt &Call);

  const MayAllocate &Allocates;

private:
  struct Entry {
    clang::FunctionDecl *Function;
    Summary Current = {};
    llvm::SmallSetVector<Entry *, 2> Readers = {};
    unsigned Rounds = 0;
  };

  void update(Entry &Summarised);

  llvm::DenseMap<const clang::FunctionDecl *, std::unique_ptr<Entry>> Entries;
  llvm::SetVector<Entry *> Outdated;
  Entry *InProgress = nullptr;
};

} // namespace numatype

#endif
