// Shortening chains by what is known of each owner at compile time.

#ifndef NUMATYPE_PLUGIN_LOWER_SIMPLIFY_H
#define NUMATYPE_PLUGIN_LOWER_SIMPLIFY_H

#include "lower/Chain.h"

namespace numatype {

/// Whether the owner always has an answer, so that none further out matters.
bool neverDefers(const llvm::Value &Owner);

/// \p Owners without those that always defer and those that are never asked.
/// A barrier, if one remains, comes first.
Chain simplified(const Chain &Owners);

/// Nulls the needless owners of the calls in \p F, without replacing a call.
/// Left in a bundle, a local's address would keep it out of registers.
bool pruneChains(llvm::Function &F);

} // namespace numatype

#endif
