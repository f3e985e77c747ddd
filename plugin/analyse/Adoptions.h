// Rule 3 of the ownership rule. A local whose every store or move goes to one
// root is *adopted*: it allocates for that root from its declaration on.

#ifndef NUMATYPE_PLUGIN_ANALYSE_ADOPTIONS_H
#define NUMATYPE_PLUGIN_ANALYSE_ADOPTIONS_H

#include "analyse/Place.h"
#include "llvm/ADT/DenseMap.h"

namespace numatype {

/// For each adopted local, a place whose root can be found anywhere in its
/// scope.
using Adoptions = llvm::DenseMap<const clang::ValueDecl *, Place>;

Adoptions findAdoptions(clang::Decl &Body);

/// The same for each pointer or reference that may lead into an adopted local,
/// as a list's tail does while it is built behind a dummy head.
Adoptions findAliases(clang::Decl &Body, const Adoptions &Adopted);

} // namespace numatype

#endif
