// A function may keep one argument in another, as `append(list, text)` does,
// or in its receiver. Its body shows which.

#ifndef NUMATYPE_PLUGIN_ANALYSE_SINKS_H
#define NUMATYPE_PLUGIN_ANALYSE_SINKS_H

#include "clang/AST/Expr.h"

namespace numatype {

/// Two operands of one call.
struct Sink {
  clang::Expr *Kept, *Keeper;
};

/// The arguments that the callee itself stores or moves, always into the same
/// other operand.
llvm::SmallVector<Sink, 1> sinksAt(clang::Stmt &S);

} // namespace numatype

#endif
