// Gives rewritten types to the expressions that are reached through a numa<>:
// `tree.root` is a `numa<Node,2>*`, and so is `tree.root->left`.

#ifndef NUMATYPE_PLUGIN_RETYPE_RETYPE_H
#define NUMATYPE_PLUGIN_RETYPE_RETYPE_H

#include "retype/PlacedTypes.h"

namespace numatype {

/// Includes the operands of NUMATYPE_ASSERT_NODE, which do not run.
void retypeBody(clang::Decl &Body, PlacedTypes &Types);

/// The call to `assert_node` that NUMATYPE_ASSERT_NODE put in \p S, if any.
clang::CallExpr *nodeAssertionIn(clang::Stmt &S);

} // namespace numatype

#endif
