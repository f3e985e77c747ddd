// Finds where memory changes hands: by the language, by the model of the
// standard library, by a callee's summary, or failing those by its signature.

#ifndef NUMATYPE_PLUGIN_FLOW_TRANSFERS_H
#define NUMATYPE_PLUGIN_FLOW_TRANSFERS_H

#include "flow/Paths.h"

namespace numatype {

/// What \p S itself does with its operands.
Transfers transfersAt(clang::Stmt &S, Paths &Body);

/// Whether the callee of \p Call, if it is not the standard library's, may
/// store memory anywhere but in its result.
bool mayStore(clang::Stmt &Call, Paths &Body);

/// Where \p Call may store memory. A receiver that the callee works for is a
/// sure owner, while its other operands may need the caller's.
Summary::Reach reachOf(clang::Stmt &Call, Paths &Body);

} // namespace numatype

#endif
