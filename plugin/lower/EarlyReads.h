// Reads that the program does not make, or not yet. The invariant: lowering
// adds no read of memory that may be dead. So it reads where the language
// vouches for an object, on entry or where a reference is bound, or else it
// lets the runtime *peek*. Equal reads are made once.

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

  /// The store that binds the `this` or reference that \p Address is in. Null
  /// if there is none, or if nothing may be read after it.
  llvm::StoreInst *bindingOf(llvm::Value &Address);

  /// Loads at \p Offset from \p Address, right after its binding.
  llvm::Value *loadAfter(llvm::StoreInst &Binding, llvm::Value &Address,
                         int64_t Offset, llvm::Type *T);

private:
  llvm::StoreInst *soleStoreSeenBy(llvm::Value &Load);
  llvm::Value *offsetAtEntry(llvm::Value *Base, int64_t Offset);

  llvm::IRBuilder<> Entry;
  llvm::DenseMap<const llvm::Value *, llvm::StoreInst *> SoleStores;
  llvm::DenseMap<std::pair<llvm::Value *, int64_t>, llvm::Value *> Offsets;
  llvm::DenseMap<llvm::Value *, llvm::Value *> Captures, Peeks;
  llvm::DenseMap<std::tuple<llvm::StoreInst *, int64_t, llvm::Type *>,
                 llvm::Value *>
      Loads;
};

/// Removes the checks on reads that inlining has shown to be safe, so that
/// locals can stay in registers.
bool dropNeedlessChecks(llvm::Function &F);

/// Turns the remaining checks of references for null into instructions.
void expandNullChecks(llvm::Module &M);

} // namespace numatype

#endif
