// Holds back code generation until the whole unit has been parsed and
// rewritten. Clang would otherwise emit a function as soon as it is complete,
// before it is known what its callees do.

#ifndef NUMATYPE_PLUGIN_DEFERREDCONSUMER_H
#define NUMATYPE_PLUGIN_DEFERREDCONSUMER_H

#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"

#include <functional>

namespace numatype {

/// Given the declarations that were held back.
using UnitHandler = std::function<void(llvm::ArrayRef<clang::Decl *>)>;

/// A consumer for the plugin to register. When Clang initialises it, it puts
/// itself in front of all the others, to call \p BeforeReplay ahead of them.
std::unique_ptr<clang::ASTConsumer>
deferCodeGeneration(clang::CompilerInstance &Compiler,
                    UnitHandler BeforeReplay);

} // namespace numatype

#endif
