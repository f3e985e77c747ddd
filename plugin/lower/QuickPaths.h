// The commonest cases of the runtime's work, as code of the program's own. Each
// follows a function of runtime/interpose, which it falls back on.
//
// A fiber may move to another thread in any call. So this code finds the
// thread's state anew after each, which takes assembly for the processor.

#ifndef NUMATYPE_PLUGIN_LOWER_QUICKPATHS_H
#define NUMATYPE_PLUGIN_LOWER_QUICKPATHS_H

#include "llvm/IR/IRBuilder.h"

namespace numatype {

/// Emits from the end of a block on. It leaves the builder at the end of the
/// block that is reached on success, and goes to \p Slow otherwise.
class QuickPath {
public:
  QuickPath(llvm::IRBuilderBase &B, llvm::BasicBlock &Slow)
      : B(B), Slow(Slow) {}

  /// Whether a `new` of this size could ever be served by `pop`.
  static bool mayPop(const llvm::Value &Size);

  /// A block from the thread's cache. A null \p Owner is the current node.
  llvm::Value *pop(llvm::Value *Size, llvm::Value *Owner);

  /// Frees a block to the thread's cache. \p Size is a hint, and may be null.
  void push(llvm::Value *Block, llvm::Value *Size);

private:
  void require(llvm::Value *Condition);
  llvm::Value *directSliceOf(llvm::Value *Address);
  llvm::Value *listOffset(llvm::Value *Size);

  llvm::IRBuilderBase &B;
  llvm::BasicBlock &Slow;
};

void storeCurrentSlot(llvm::IRBuilderBase &B, llvm::Value *Slot);

} // namespace numatype

#endif
