// What rehoming may do to the elements of a vector. The program only moved the
// vector, so none of their code may run, and none may be needed.

#ifndef NUMATYPE_PLUGIN_AST_RELOCATION_H
#define NUMATYPE_PLUGIN_AST_RELOCATION_H

#include "clang/AST/DeclCXX.h"

namespace numatype {

struct Subobject {
  clang::QualType Type;
  int64_t Offset;
};

/// The fields and the non-virtual bases of \p Class.
llvm::SmallVector<Subobject>
directSubobjects(const clang::CXXRecordDecl &Class);

/// Whether copying a \p T's bytes, and mending its short strings, does all that
/// moving and destroying it would.
bool isRelocatable(clang::QualType T);

/// Whether the strings and vectors in an element of class \p T may be rehomed.
/// A class that forbids moves, or has its own, may count on pointers into them.
bool canRehomeMembers(clang::QualType T);

/// Whether all that a \p T owns is rehomed when it is moved.
bool isRehomedWhole(clang::QualType T);

} // namespace numatype

#endif
