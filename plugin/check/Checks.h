// Each check has a source file, a test and a section of docs/warnings.md, all
// of one name. They read the rewritten types.

#ifndef NUMATYPE_PLUGIN_CHECK_CHECKS_H
#define NUMATYPE_PLUGIN_CHECK_CHECKS_H

#include "Diagnostics.h"
#include "ast/Unit.h"
#include "own/Plan.h"
#include "retype/PlacedTypes.h"

namespace numatype {

struct CheckContext {
  const Unit &Code;
  Plans &Planned;
  PlacedTypes &Types;
  Diagnostics &Messages;
  bool Rehomes;
};

void checkAssertNode(const CheckContext &Check);
void checkCrossNodeStore(const CheckContext &Check, Flows &Body);
void checkEmbeddedTrivial(const CheckContext &Check);
void checkMovedInMemory(const CheckContext &Check, Flows &Body);
void checkVirtualBaseArguments(const CheckContext &Check);

/// Needs no sound AST, since the wrong header causes other errors too.
void checkForeignHeader(clang::ASTContext &Context, Diagnostics &Messages);

/// The remarks of -fplugin-arg-numatype-report.
void report(const CheckContext &Check);

} // namespace numatype

#endif
