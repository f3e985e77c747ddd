// Leaves the marks and labels of Marks.h all over a unit.

#ifndef NUMATYPE_PLUGIN_MARK_MARKUNIT_H
#define NUMATYPE_PLUGIN_MARK_MARKUNIT_H

#include "mark/Coverage.h"

namespace numatype {

void markUnit(const Unit &Code, const MayAllocate &Allocates,
              const Coverage &Covered);

} // namespace numatype

#endif
