// `tree->left = insert(tree->left, key)` would need a guard at every level of
// the tree. Such a function takes its owner as one more argument instead.

#ifndef NUMATYPE_PLUGIN_LOWER_RECURSION_H
#define NUMATYPE_PLUGIN_LOWER_RECURSION_H

#include "lower/FirstAsked.h"

namespace numatype {

/// Moves the body of each such function to a new one. The old one stays, for
/// the callers that have no owner to give.
void passOwnersDownRecursion(llvm::Module &M, const FirstAsked &Known);

} // namespace numatype

#endif
