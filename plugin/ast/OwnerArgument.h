// The argument that a whole call to a function allocates for.

#ifndef NUMATYPE_PLUGIN_AST_OWNERARGUMENT_H
#define NUMATYPE_PLUGIN_AST_OWNERARGUMENT_H

#include "clang/AST/Decl.h"

namespace numatype {

struct OwnerArgument {
  /// Counts `this`, if the function has one.
  unsigned Index;
  clang::QualType Object;
};

std::optional<OwnerArgument> ownerArgumentOf(const clang::FunctionDecl &F);

/// Whether \p Body is a method whose owner argument is `this`.
bool worksForReceiver(const clang::Decl &Body);

/// Whether \p F works for its receiver, but may return memory that is not that
/// object's. The standard library's methods only return what they keep.
bool returnsMemoryToCaller(const clang::FunctionDecl &F);

/// The same for a body. A coroutine's result is made by its promise.
bool resultIsCallers(const clang::Decl &Body);

} // namespace numatype

#endif
