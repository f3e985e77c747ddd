#include "mark/MarkUnit.h"

#include "ast/NumaTypes.h"
#include "mark/FunctionLabels.h"
#include "mark/MarkBuilder.h"
#include "mark/TrackedObjects.h"
#include "own/Plan.h"

namespace numatype {
using namespace clang;

using Plans = SmallVector<std::pair<Decl *, Claims>>;

/// Instantiations share their non-dependent nodes, and calls their default
/// arguments. A claim depends only on the claimed code's parent, so the first
/// body to reach a shared node speaks for all.
static Plans planUnit(const Unit &Code, const MayAllocate &Allocates,
                      const Coverage &Covered) {
  Plans Planned;
  llvm::DenseSet<StmtRef::Holder> Taken;
  for (Decl *Body : Code.bodies()) {
    if (!Covered.coversBody(*Body))
      continue;
    Claims Plan = planBody(*Body, Allocates);
    llvm::erase_if(
        Plan, [&](const Claim &C) { return Taken.contains(C.Code.HeldBy); });
    for (const Claim &C : Plan)
      Taken.insert(C.Code.HeldBy);
    if (!Plan.empty())
      Planned.emplace_back(Body, std::move(Plan));
  }
  return Planned;
}

void markUnit(const Unit &Code, const MayAllocate &Allocates,
              const Coverage &Covered) {
  // Plan everything first, so that no analysis has to see through a mark.
  const Plans Planned = planUnit(Code, Allocates, Covered);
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
  for (const auto &[Body, Plan] : Planned) {
    const WorkingOn Crash(*Body);
    for (const Claim &InnermostFirst : llvm::reverse(Plan))
      Marks.mark(InnermostFirst);
  }
}

} // namespace numatype
