// Gives rewritten types to the expressions that are reached through a numa<>:
// `tree.root` is a `numa<Node,2>*`, and so is `tree.root->left`.

#ifndef NUMATYPE_PLUGIN_RETYPE_RETYPE_H
#define NUMATYPE_PLUGIN_RETYPE_RETYPE_H

#include "flow/Flows.h"
#include "retype/PlacedTypes.h"

namespace numatype {

void retypeBody(Flows &Body, PlacedTypes &Types);

/// For an expression that does not run, so is no part of \p Around.
void retypeOperand(clang::Expr &Operand, Flows &Around, PlacedTypes &Types);

} // namespace numatype

#endif
