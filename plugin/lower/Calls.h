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

/// Puts a copy beside \p Call, which runs in its place if \p Likely holds.
llvm::CallBase &copyCallIf(llvm::Value *Likely, llvm::CallBase &Call);

/// The type of a function that takes \p Count more pointers.
llvm::FunctionType *withMorePointers(llvm::FunctionType &Type, unsigned Count);

/// Gives \p F a body that returns what \p Call does.
void returnResultOf(llvm::CallInst &Call, llvm::Function &F);

} // namespace numatype

#endif
