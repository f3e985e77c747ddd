// A *handle* is an object that code with no visible body may grow even through
// a const reference: a `const RE2 &` builds its automaton as it matches.

#ifndef NUMATYPE_PLUGIN_AST_HANDLES_H
#define NUMATYPE_PLUGIN_AST_HANDLES_H

#include "clang/AST/Type.h"

namespace numatype {

/// Whether \p T is a class that is opaque, has `mutable` pointers, or points to
/// an opaque one. The standard library's are not.
bool isHandle(clang::QualType T);

/// The index of the only parameter that leads to a handle, if there is one.
std::optional<unsigned> soleHandleOf(const clang::FunctionType &Signature);

} // namespace numatype

#endif
