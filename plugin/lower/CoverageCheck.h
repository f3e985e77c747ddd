// The start-up check of `scope=closure`. A unit that places a class defines a
// symbol for it; one that uses the class unguarded looks for that symbol.

#ifndef NUMATYPE_PLUGIN_LOWER_COVERAGECHECK_H
#define NUMATYPE_PLUGIN_LOWER_COVERAGECHECK_H

#include "Marks.h"

#include "llvm/IR/Module.h"

namespace numatype {

void emitCoverageCheck(llvm::Module &M, const marks::UnitCoverage &Coverage);

} // namespace numatype

#endif
