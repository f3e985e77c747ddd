// The linker keeps any one copy of an inline function, which may come from a
// library or object that was built without the plugin.

#ifndef NUMATYPE_PLUGIN_LOWER_RENAME_H
#define NUMATYPE_PLUGIN_LOWER_RENAME_H

#include "Marks.h"

#include "llvm/IR/Function.h"

namespace numatype {

/// Finds the inline functions that a new name would break, before any caller
/// counts on reaching the rewritten copy.
void pinNames(llvm::Module &M);
bool keepsItsName(const llvm::Function &F);

/// Gives each other inline function that is in \p Placing, or leads to one that
/// is, a name that only rewritten copies have. The old name stays as a weak
/// alias, so the function has one address in the whole program, as before.
///
/// Those that lead to \p Rehoming get a name that only rehoming copies have.
/// Other units have not agreed to rehoming, so these keep the old name only if
/// their address is used.
void renameInlineFunctions(llvm::ArrayRef<llvm::Function *> Placing,
                           llvm::ArrayRef<llvm::Function *> Rehoming,
                           const marks::UnitCoverage &Coverage);

} // namespace numatype

#endif
