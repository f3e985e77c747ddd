// Reads that are made on entry to a function: of a lambda's captures, while the
// lambda is sure to be alive, and of what the runtime need *peek* at only once.

#ifndef NUMATYPE_PLUGIN_LOWER_EARLYREADS_H
#define NUMATYPE_PLUGIN_LOWER_EARLYREADS_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/IRBuilder.h"

namespace numatype {

/// What is read may be a member of a packed struct.
llvm::Value *loadUnaligned(llvm::IRBuilderBase &B, llvm::Type *T,
                           llvm::Value *Address);

class EarlyReads {
public:
  explicit EarlyReads(llvm::Function &F);

  enum Path { ArgumentOnly, ThroughCapture };

  /// \p Address as computed on entry, or null if it is not an offset from an
  /// argument or, where allowed, from a reference that an argument captured.
  llvm::Value *atEntry(llvm::Value &Address, Path Allowed);

  /// Peeks at \p Offset from a result of `atEntry`.
  llvm::Value *peekAtEntry(llvm::Value &Address, int64_t Offset);

private:
  llvm::StoreInst *soleStoreSeenBy(llvm::Value &Load);
  llvm::Value *offsetAtEntry(llvm::Value *Base, int64_t Offset);

  llvm::IRBuilder<> Entry;
  llvm::DenseMap<const llvm::Value *, llvm::StoreInst *> SoleStores;
  llvm::DenseMap<std::pair<llvm::Value *, int64_t>, llvm::Value *> Offsets;
  llvm::DenseMap<llvm::Value *, llvm::Value *> Captures, Peeks;
};

/// Turns peeks that inlining has shown to be safe into loads, so that locals
/// can stay in registers.
bool dropNeedlessPeeks(llvm::Function &F);

} // namespace numatype

#endif
