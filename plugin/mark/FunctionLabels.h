// Tells lowering what the analysis found out about each function; see Marks.h.

#ifndef NUMATYPE_PLUGIN_MARK_FUNCTIONLABELS_H
#define NUMATYPE_PLUGIN_MARK_FUNCTIONLABELS_H

#include "flow/MayAllocate.h"

namespace numatype {

void addLabel(clang::FunctionDecl &Function, const llvm::Twine &Label);

/// Says whether a call to \p Function may allocate.
void labelAllocation(clang::FunctionDecl &Function,
                     const MayAllocate &Allocates);

/// Says which argument \p Function allocates for, if it has such an argument.
void labelOwner(clang::FunctionDecl &Function, const MayAllocate &Allocates);

} // namespace numatype

#endif
