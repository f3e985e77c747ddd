#include "mark/MarkUnit.h"

#include "ast/NumaTypes.h"
#include "mark/FunctionLabels.h"
#include "mark/MarkBuilder.h"
#include "mark/TrackedObjects.h"

namespace numatype {
using namespace clang;

using ClaimsByBody = std::vector<std::pair<Decl *, Claims>>;

/// Instantiations share their non-dependent nodes, and calls their default
/// arguments. The first body to claim a shared node speaks for all.
static ClaimsByBody claimsIn(const Unit &Code, Plans &Planned,
                             const Coverage &Covered) {
  ClaimsByBody All;
  llvm::DenseSet<StmtRef::Holder> Taken;
  for (Decl *Body : Code.bodies()) {
    if (!Covered.coversBody(*Body))
      continue;
    Claims Own = Planned.of(*Body).Claimed;
    llvm::erase_if(
        Own, [&](const Claim &C) { return Taken.contains(C.Code.HeldBy); });
    for (const Claim &C : Own)
      Taken.insert(C.Code.HeldBy);
    if (!Own.empty())
      All.emplace_back(Body, std::move(Own));
  }
  return All;
}

void markUnit(const Unit &Code, Plans &Planned, const Coverage &Covered) {
  const MayAllocate &Allocates = Planned.Callees.Allocates;
  // Plan everything first, so that no analysis has to see through a mark.
  const ClaimsByBody All = claimsIn(Code, Planned, Covered);
  const auto Lenders =
      llvm::to_vector(llvm::make_filter_range(Code.bodies(), [&](Decl *Body) {
        return Covered.coversBody(*Body) && !Planned.of(*Body).Lent.empty();
      }));
  MarkBuilder Marks(Code.context());

  if (!instantiatedNumas(Code.context()).empty())
    for (Decl *Body : Code.bodies()) {
      const WorkingOn Crash(*Body);
      markTrackedObjects(*Body, Marks);
    }
  for (FunctionDecl *Function : Code.functions()) {
    labelAllocation(*Function, Allocates);
    if (Covered.coversCalls(*Function))
      labelOwner(*Function, Allocates);
  }
  for (const auto &[Body, Own] : All) {
    const WorkingOn Crash(*Body);
    for (const Claim &InnermostFirst : llvm::reverse(Own))
      Marks.mark(InnermostFirst);
  }
  for (Decl *Body : Lenders) {
    const WorkingOn Crash(*Body);
    markLoans(Planned.of(*Body).Lent, *Body, Marks);
  }
}

} // namespace numatype
