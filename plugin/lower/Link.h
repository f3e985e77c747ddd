// What each executable or library has once, and for itself alone: a
// `link_state`, which the runtime keeps up to date, and a few functions.

#ifndef NUMATYPE_PLUGIN_LOWER_LINK_H
#define NUMATYPE_PLUGIN_LOWER_LINK_H

#include "numatype/detail/abi_layout.hpp"

#include "llvm/IR/IRBuilder.h"

namespace numatype {

llvm::Function &createInLink(llvm::Module &M, llvm::FunctionType *Type,
                             const llvm::Twine &Name);

/// The same, with \p Text as its body. There, `${0:p}` is the first symbol.
llvm::Function &createInAssembly(llvm::Module &M, llvm::FunctionType *Type,
                                 const llvm::Twine &Name,
                                 const llvm::Twine &Text,
                                 llvm::ArrayRef<llvm::Value *> Symbols);

/// Loads the part of the `link_state` that is \p Offset bytes into it.
llvm::Value *loadFromLink(llvm::IRBuilderBase &B, llvm::Type *T,
                          llvm::Value *Offset);

llvm::Value *isMode(llvm::IRBuilderBase &B, detail::link_mode Wanted);

/// Whether nothing has been placed yet. Once false, it stays so.
llvm::Value *isQuiet(llvm::IRBuilderBase &B);

/// A load that is not the program's own, and that tracers should leave alone.
llvm::LoadInst *loadState(llvm::IRBuilderBase &B, llvm::Type *T,
                          llvm::Value *Address);
bool isStateAccess(const llvm::Instruction &I);

} // namespace numatype

#endif
