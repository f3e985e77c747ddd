// Traces a value that is handed over back to the existing memory in it: `text`
// and `next` in `new Node{std::move(text), next}`.

#ifndef NUMATYPE_PLUGIN_FLOW_SOURCES_H
#define NUMATYPE_PLUGIN_FLOW_SOURCES_H

#include "flow/Transfers.h"

namespace numatype {

/// A transfer for each source of \p Whole. A borrowed member keeps none.
Transfers traced(const Transfer &Whole, Paths &Body);

/// The same for all that \p S hands to anything but its own result.
Transfers tracedAt(clang::Stmt &S, Paths &Body);

} // namespace numatype

#endif
