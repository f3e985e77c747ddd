// Applies the ownership rule to one body.

#ifndef NUMATYPE_PLUGIN_OWN_PLAN_H
#define NUMATYPE_PLUGIN_OWN_PLAN_H

#include "flow/MayAllocate.h"
#include "own/Ownership.h"

namespace numatype {

/// The claims on code in \p Body that may allocate, outer claims first.
Claims planBody(clang::Decl &Body, const MayAllocate &Allocates);

} // namespace numatype

#endif
