// Leaves the marks and labels of Marks.h all over a unit.

#ifndef NUMATYPE_PLUGIN_MARK_MARKUNIT_H
#define NUMATYPE_PLUGIN_MARK_MARKUNIT_H

#include "mark/Coverage.h"
#include "own/Plan.h"

namespace numatype {

void markUnit(const Unit &Code, Plans &Planned, const Coverage &Covered);

} // namespace numatype

#endif
