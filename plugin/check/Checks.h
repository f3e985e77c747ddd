// Each check has a source file, a test and a section of docs/warnings.md, all
// of one name. They read the rewritten types.

#ifndef NUMATYPE_PLUGIN_CHECK_CHECKS_H
#define NUMATYPE_PLUGIN_CHECK_CHECKS_H

#include "Diagnostics.h"
#include "ast/Unit.h"
#include "retype/PlacedTypes.h"

namespace numatype {

struct CheckContext {
  const Unit &Code;
  PlacedTypes &Types;
  Diagnostics &Messages;
};

void checkAssertNode(const CheckContext &Check);
void checkCrossNodeStore(const CheckContext &Check);
void checkEmbeddedTrivial(const CheckContext &Check);
void checkMovedInMemory(const CheckContext &Check);
void checkVirtualBaseArguments(const CheckContext &Check);

} // namespace numatype

#endif
