// Computing the owner that a mark describes; see Marks.h.

#ifndef NUMATYPE_PLUGIN_LOWER_MARKEDOWNERS_H
#define NUMATYPE_PLUGIN_LOWER_MARKEDOWNERS_H

#include "Marks.h"
#include "lower/EarlyReads.h"

#include "llvm/IR/Dominators.h"

namespace numatype {

bool isMark(const llvm::Instruction &I);
bool isMark(const llvm::Instruction &I, llvm::StringRef Name);
marks::RegionKind kindOf(const llvm::CallInst &Begin);

class MarkedOwners {
public:
  MarkedOwners(llvm::Function &F, llvm::ArrayRef<llvm::CallInst *> Marks);

  /// Null if the region has no owner, or none that is safe to compute.
  llvm::Value *emitOwner(llvm::CallInst &Begin);

private:
  llvm::Value *emitOfKind(llvm::IRBuilderBase &B, llvm::CallInst &Begin);
  llvm::Value *emitAddress(llvm::IRBuilderBase &B, llvm::CallInst &Begin);
  llvm::Value *emitRead(llvm::IRBuilderBase &B, llvm::CallInst &Begin,
                        llvm::Type *T);
  llvm::Value *emitNoted(llvm::IRBuilderBase &B, llvm::CallInst &Begin);

  llvm::DominatorTree Dominators;
  EarlyReads Early;
  llvm::DenseMap<int64_t, const llvm::CallInst *> Notes;
};

} // namespace numatype

#endif
