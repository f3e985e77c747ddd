// Leaves the marks and labels of Marks.h all over a unit.

#ifndef NUMATYPE_PLUGIN_REWRITE_REWRITE_H
#define NUMATYPE_PLUGIN_REWRITE_REWRITE_H

#include "rewrite/Coverage.h"

namespace numatype {

void rewriteUnit(const Unit &Code, const MayAllocate &Allocates,
                 const Coverage &Covered);

} // namespace numatype

#endif
