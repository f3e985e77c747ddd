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

} // namespace numatype

#endif
