// Applies the ownership rule to each body.

#ifndef NUMATYPE_PLUGIN_OWN_PLAN_H
#define NUMATYPE_PLUGIN_OWN_PLAN_H

#include "own/Rule.h"

namespace numatype {

struct Plan {
  /// On code that may allocate. Outer claims come first.
  Claims Claimed;
  /// The locals that allocate, at least once, for nobody who keeps them.
  llvm::DenseSet<const clang::ValueDecl *> Unadopted;
};

class Plans {
public:
  explicit Plans(const MayAllocate &Allocates) : Callees(Allocates) {}

  /// Made when first asked for, which must be before any body is marked.
  const Plan &of(clang::Decl &Body);

  Summaries Callees;

private:
  MayFree Frees;
  llvm::DenseMap<const clang::Decl *, std::unique_ptr<Plan>> ByBody;
};

} // namespace numatype

#endif
