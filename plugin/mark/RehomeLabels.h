// Tells lowering which methods hand over the buffer of a string or a vector.

#ifndef NUMATYPE_PLUGIN_MARK_REHOMELABELS_H
#define NUMATYPE_PLUGIN_MARK_REHOMELABELS_H

#include "ast/Unit.h"

namespace numatype {

void labelRehoming(const Unit &Code);

} // namespace numatype

#endif
