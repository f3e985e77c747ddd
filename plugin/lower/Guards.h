// A guard makes an owner's node the thread's current node for a while, and
// restores the old one however that ends.

#ifndef NUMATYPE_PLUGIN_LOWER_GUARDS_H
#define NUMATYPE_PLUGIN_LOWER_GUARDS_H

#include "lower/Calls.h"
#include "lower/Chain.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/IR/Instructions.h"

namespace numatype {

/// Whether to emit the fastest code, or the least, which compiles faster.
enum class Tuning { Speed, Size };

class GuardBuilder {
public:
  GuardBuilder(llvm::Function &F, Tuning For) : F(F), For(For) {}

  /// Guards one call, which this may replace.
  void guardCall(llvm::CallBase &Call, const Chain &Owners);

  /// Finishes all the guards, with one `leave` for each landing pad.
  void leaveOnUnwinding();

private:
  void leaveBefore(llvm::Instruction &Next, llvm::Value *Token) const;

  llvm::Function &F;
  Tuning For;
  /// The one landing pad for all calls that had none.
  llvm::BasicBlock *SparePad = nullptr;
  llvm::MapVector<llvm::BasicBlock *,
                  llvm::SmallDenseMap<llvm::Instruction *, llvm::Value *>>
      TokensByPad;
};

/// Whether \p Call may be returned from by a jump out of a guard, as `setjmp`
/// and `swapcontext` are.
bool returnsByJump(const llvm::CallBase &Call);

/// Makes the node that is current before such a call current after it.
void restoreNodeAfter(llvm::CallBase &Call);

} // namespace numatype

#endif
