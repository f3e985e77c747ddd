// Applies the ownership rule to one body.

#ifndef NUMATYPE_PLUGIN_ANALYSE_PLAN_H
#define NUMATYPE_PLUGIN_ANALYSE_PLAN_H

#include "analyse/MayAllocate.h"
#include "analyse/Ownership.h"

namespace numatype {

/// The claims on code in \p Body that may allocate, outer claims first.
Claims planBody(clang::Decl &Body, const MayAllocate &Allocates);

} // namespace numatype

#endif
