// -fplugin-arg-numatype-report.

#ifndef NUMATYPE_PLUGIN_CHECK_REPORT_H
#define NUMATYPE_PLUGIN_CHECK_REPORT_H

#include "Diagnostics.h"
#include "flow/MayAllocate.h"
#include "retype/PlacedTypes.h"

namespace numatype {

/// Remarks on each numa<T,k>, its rewritten members, and the allocations in the
/// user's code that follow it.
void report(const Unit &Code, const MayAllocate &Allocates, PlacedTypes &Types,
            Diagnostics &Messages);

} // namespace numatype

#endif
