// A guard makes an owner's node the thread's current node for a while, and
// restores the old one however that ends.

#ifndef NUMATYPE_PLUGIN_LOWER_GUARDS_H
#define NUMATYPE_PLUGIN_LOWER_GUARDS_H

#include "lower/Chain.h"

#include "llvm/IR/Instructions.h"

namespace numatype {

class GuardBuilder {
public:
  explicit GuardBuilder(llvm::Function &F) : F(F) {}

  /// Guards one call, which this may replace.
  void guardCall(llvm::CallBase &Call, const Chain &Owners);

private:
  void leaveIfThrows(llvm::CallInst &Call, llvm::Value *Token);
  llvm::PHINode &unwindingToken();

  llvm::Function &F;
  /// In the one landing pad for all calls that had none.
  llvm::PHINode *UnwindingToken = nullptr;
};

/// Whether \p Call may be returned from by a jump out of a guard, as `setjmp`
/// and `swapcontext` are.
bool returnsByJump(const llvm::CallBase &Call);

/// Makes the node that is current before such a call current after it.
void restoreNodeAfter(llvm::CallBase &Call);

} // namespace numatype

#endif
