// Finds where memory changes hands: by the language, by the model of the
// standard library, by a callee's summary, or failing those by its signature.

#ifndef NUMATYPE_PLUGIN_FLOW_TRANSFERS_H
#define NUMATYPE_PLUGIN_FLOW_TRANSFERS_H

#include "flow/Paths.h"

namespace numatype {

/// What \p S itself does with its operands.
Transfers transfersAt(clang::Stmt &S, Paths &Body);

/// The existing objects and pointers that the source of \p Whole is made of,
/// each with its destination.
Transfers traced(const Transfer &Whole, Paths &Body);

/// Both at once: all that \p S hands to anything but its own result.
Transfers tracedAt(clang::Stmt &S, Paths &Body);

} // namespace numatype

#endif
