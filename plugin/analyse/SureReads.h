// A member may be read early only where the program is bound to read it too.
// Anywhere else its object may be gone.

#ifndef NUMATYPE_PLUGIN_ANALYSE_SUREREADS_H
#define NUMATYPE_PLUGIN_ANALYSE_SUREREADS_H

#include "analyse/Place.h"

namespace numatype {

/// The last of \p Statements that is sure to follow the pointer which \p Behind
/// is loaded through, with no jump or assignment to that pointer before it.
const clang::Stmt *lastSureRead(const clang::ASTContext &Context,
                                llvm::ArrayRef<clang::Stmt *> Statements,
                                const Place &Behind);

} // namespace numatype

#endif
