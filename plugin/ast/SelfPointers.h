// Whether an object may point into itself, as far as the types of its members
// show. `struct Line { std::string text; std::string_view word; }` may.

#ifndef NUMATYPE_PLUGIN_AST_SELFPOINTERS_H
#define NUMATYPE_PLUGIN_AST_SELFPOINTERS_H

#include "clang/AST/Type.h"

namespace numatype {

/// Whether a \p T may point at any part of a \p T, or into its containers.
bool mayPointIntoItself(clang::QualType T);

/// Whether a \p T may point into its strings and vectors.
bool mayPointIntoItsBuffers(clang::QualType T);

/// Whether any of \p Holders may point into a string or vector of \p Owners.
bool mayPointIntoBuffersOf(llvm::ArrayRef<clang::QualType> Holders,
                           llvm::ArrayRef<clang::QualType> Owners);

} // namespace numatype

#endif
