// Rules 4 and 5 of the ownership rule: the argument that a whole call to a
// function allocates for.

#ifndef NUMATYPE_PLUGIN_OWN_OWNERARGUMENT_H
#define NUMATYPE_PLUGIN_OWN_OWNERARGUMENT_H

#include "clang/AST/Decl.h"

namespace numatype {

struct OwnerArgument {
  /// Counts `this`, if the function has one.
  unsigned Index;
  clang::QualType Object;
};

std::optional<OwnerArgument> ownerArgumentOf(const clang::FunctionDecl &F);

} // namespace numatype

#endif
