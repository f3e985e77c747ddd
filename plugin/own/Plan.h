// Applies the ownership rule to each body.

#ifndef NUMATYPE_PLUGIN_OWN_PLAN_H
#define NUMATYPE_PLUGIN_OWN_PLAN_H

#include "flow/Handoffs.h"
#include "own/Rule.h"

namespace numatype {

/// A plain local that other code is to reach, and who it then answers for.
struct Loan {
  /// The full expression that hands it off.
  StmtRef Step;
  clang::VarDecl *Local;
  marks::LoanTerm Term;
  /// Inside the body's own owner.
  Owners By;
};

struct Plan {
  /// On code that may allocate. Outer claims come first.
  Claims Claimed;
  llvm::SmallVector<Loan, 0> Lent;
  /// The locals that allocate, at least once, for nobody who keeps them.
  llvm::DenseSet<const clang::ValueDecl *> Unadopted;
};

class Plans {
public:
  Plans(const Unit &Code, const MayAllocate &Allocates)
      : Callees(Allocates), Handed(Code, Callees) {}

  /// Made when first asked for, which must be before any body is marked.
  const Plan &of(clang::Decl &Body);

  Summaries Callees;

private:
  MayFree Frees;
  Handoffs Handed;
  llvm::DenseMap<const clang::Decl *, std::unique_ptr<Plan>> ByBody;
};

} // namespace numatype

#endif
