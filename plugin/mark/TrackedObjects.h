// A numa<> outside its window must be in the runtime's side table. Usually its
// constructor puts it there; these are the cases where that cannot happen, or
// happens too late.

#ifndef NUMATYPE_PLUGIN_MARK_TRACKEDOBJECTS_H
#define NUMATYPE_PLUGIN_MARK_TRACKEDOBJECTS_H

#include "mark/MarkBuilder.h"

namespace numatype {

/// Marks the variables of \p Body, or \p Body itself, for tracking.
void markTrackedObjects(clang::Decl &Body, MarkBuilder &Marks);

/// A local that is lent is tracked too. Call this after the claims are marked.
void markLoans(llvm::ArrayRef<Loan> Lent, clang::Decl &Body,
               MarkBuilder &Marks);

} // namespace numatype

#endif
