// What rehoming may do to the elements of a vector. The program only moved the
// vector, so none of their code may run, and none may be needed.

#ifndef NUMATYPE_PLUGIN_AST_RELOCATION_H
#define NUMATYPE_PLUGIN_AST_RELOCATION_H

#include "clang/AST/Type.h"

namespace numatype {

/// Whether copying a \p T's bytes, and mending its short strings, does all that
/// moving and destroying it would.
bool isRelocatable(clang::QualType T);

/// Whether the strings and vectors in a \p T may be rehomed. It holds for every
/// part of a relocatable class, whose short strings must all be found.
bool canRehomeMembers(clang::QualType T);

/// Whether all that a \p T owns is rehomed when it is moved.
bool isRehomedWhole(clang::QualType T);

} // namespace numatype

#endif
