// Surgery on calls that leaves all else about them as it was.

#ifndef NUMATYPE_PLUGIN_LOWER_CALLS_H
#define NUMATYPE_PLUGIN_LOWER_CALLS_H

#include "llvm/IR/IRBuilder.h"

namespace numatype {

/// Replaces \p Old by a call, or an invoke, with no attributes and no chain.
llvm::CallBase &replaceCall(llvm::CallBase &Old, llvm::FunctionCallee Callee,
                            llvm::ArrayRef<llvm::Value *> Arguments);

/// Replaces \p Old by a call that has \p Extra after its own arguments.
void extendCall(llvm::CallBase &Old, llvm::Function &Callee,
                llvm::ArrayRef<llvm::Value *> Extra);

inline constexpr unsigned RegistersForArguments = 6;

/// Whether another function could make \p Call for its caller, if it took \p
/// ExtraCount more pointers. All must be in registers, so that tail calls stay
/// jumps.
bool canForward(const llvm::CallBase &Call, size_t ExtraCount);

/// The attributes of \p Call that say how its values are passed.
llvm::AttributeList passingAttributes(const llvm::CallBase &Call);

/// The same for a function that makes the call for it.
llvm::AttributeList forwardingAttributes(const llvm::CallBase &Call);

/// Replaces \p Old by a call of such a function.
llvm::CallBase &forwardCall(llvm::CallBase &Old, llvm::Function &Forwarder,
                            llvm::ArrayRef<llvm::Value *> Extra);

/// \p V, as far as the optimiser knows some other value, that is only known
/// here.
llvm::Value *inRegister(llvm::IRBuilderBase &B, llvm::Value *V);

/// Whether an exception may come out of \p Call, and the program go on.
bool mayUnwind(const llvm::CallBase &Call);

/// A new landing pad that does nothing yet but resume.
llvm::BasicBlock &createCleanupPad(llvm::Function &F);

/// Turns \p Call into an invoke, which it returns.
llvm::Instruction &unwindTo(llvm::CallInst &Call, llvm::BasicBlock &Pad);

llvm::MDNode *unlikely(llvm::IRBuilderBase &B);

/// Puts a copy beside \p Call, which runs in its place if \p Likely holds.
llvm::CallBase &copyCallIf(llvm::Value *Likely, llvm::CallBase &Call);

/// The type of a function that takes \p Count more pointers.
llvm::FunctionType *withMorePointers(llvm::FunctionType &Type, unsigned Count);

llvm::SmallVector<llvm::Value *> argumentsOf(llvm::Function &F);

/// Gives \p F a body that returns what \p Call does.
void returnResultOf(llvm::CallInst &Call, llvm::Function &F);

} // namespace numatype

#endif
