// What can be told of a function from its declaration alone.

#ifndef NUMATYPE_PLUGIN_AST_SIGNATURES_H
#define NUMATYPE_PLUGIN_AST_SIGNATURES_H

#include "clang/AST/DeclCXX.h"

namespace numatype {

/// Whether a function of this type has a way to hand memory back.
bool canHandMemoryBack(const clang::FunctionType &Signature);

/// Whether it may do so with memory that is then its caller's.
bool mayPassResultOut(const clang::FunctionType &Signature);

/// The const handle that a function of this type works for, by its index. There
/// is none if that could misplace a result.
std::optional<unsigned>
constHandleGrownBy(const clang::FunctionType &Signature);

/// Whether \p Function is `operator new`, `malloc` or their like.
bool isAllocationFunction(const clang::FunctionDecl &Function);

/// Whether a call to \p Function may allocate, when its body is unknown.
bool declarationMayAllocate(const clang::FunctionDecl &Function);

/// Whether \p Function allocates nothing for its caller, whatever its body.
bool isExemptFromOwners(const clang::FunctionDecl &Function);

} // namespace numatype

#endif
