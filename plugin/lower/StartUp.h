// Places for code that runs when a module is loaded and unloaded.

#ifndef NUMATYPE_PLUGIN_LOWER_STARTUP_H
#define NUMATYPE_PLUGIN_LOWER_STARTUP_H

#include "llvm/IR/Module.h"

namespace numatype {

/// The return of a new function that runs before the program's initialisers.
/// With a \p Key, it runs only in the unit whose copy of that the linker keeps.
llvm::Instruction *atLoad(llvm::Module &M, llvm::GlobalObject *Key = nullptr);

/// The return of a new function that runs after the program's destructors.
llvm::Instruction *atUnload(llvm::Module &M, llvm::GlobalObject *Key = nullptr);

} // namespace numatype

#endif
