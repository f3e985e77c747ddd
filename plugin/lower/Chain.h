// Between marking and lowering, each call that may allocate carries its owners
// in a "deopt" operand bundle: the one kind that the inliner concatenates. A
// call that is inlined thus hands its owners on to the calls that replace it.

#ifndef NUMATYPE_PLUGIN_LOWER_CHAIN_H
#define NUMATYPE_PLUGIN_LOWER_CHAIN_H

#include "llvm/IR/Function.h"
#include "llvm/IR/InstrTypes.h"

namespace numatype {

/// Owners, outermost first. Each defers to the one before it.
using Chain = llvm::SmallVector<llvm::Value *, 4>;

/// The calls in \p F that carry a chain, even an empty one.
llvm::SmallVector<llvm::CallBase *> chainedCalls(llvm::Function &F);

llvm::ArrayRef<llvm::Use> chainOperands(const llvm::CallBase &Call);
Chain chainOf(const llvm::CallBase &Call);

/// These two replace \p Call, and return its replacement.
llvm::CallBase *setChain(llvm::CallBase &Call, const Chain &Owners);
llvm::CallBase *removeChain(llvm::CallBase &Call);

/// Replaces \p Call by one that defers to \p Owner in the end.
void addOutermost(llvm::CallBase &Call, llvm::Value *Owner);

/// A pseudo-owner that hides all those before it.
llvm::Value *barrier(llvm::LLVMContext &Context);
bool isBarrier(const llvm::Value &Owner);

/// The function that \p Call is sure to reach, if we are compiling its body.
llvm::Function *rewrittenCallee(const llvm::CallBase &Call);

} // namespace numatype

#endif
