// A pointer that is typed for one node, stored in a member typed for another.

#include "analyse/Transfers.h"
#include "ast/NumaTypes.h"
#include "ast/Traversal.h"
#include "check/Checks.h"

namespace numatype {
using namespace clang;

static std::optional<int> nodeBehind(const CheckContext &Check, Expr &Pointer) {
  const FunctionDecl *Callee = calleeOf(Pointer);
  if (const auto Made = Callee ? numaMadeBy(*Callee) : std::nullopt)
    return Made->Node;
  return Check.Types.nodeOf(Pointer.getType());
}

static void checkStore(const CheckContext &Check, const Transfer &Store) {
  if (Store.Kind != Transfer::Store)
    return;
  const QualType Member = Store.Destination->IgnoreParenImpCasts()->getType();
  const std::optional<int> To = Check.Types.nodeOf(Member);
  const std::optional<int> From = nodeBehind(Check, *Store.Source);
  if (!To || !From || To == From)
    return;
  // A numa<U*> places the pointer alone, and may point anywhere.
  for (const QualType T : {Member, Store.Source->getType()})
    if (const auto Numa = asNuma(leafOf(T)); Numa && Numa->ownsNothing())
      return;
  Check.Messages.warn(
      Warning::CrossNodeStore, Store.Source->getExprLoc(),
      "storing a pointer to memory " + describeNode(*From) + " into a member " +
          describeNode(*To) +
          "; copy what it points to, or mark the member NUMATYPE_BORROWED");
}

void checkCrossNodeStore(const CheckContext &Check) {
  for (Decl *Body : Check.Code.userBodies())
    forEachNode(*Body, [&](Stmt &S) {
      for (const Transfer &T : transfersAt(S))
        checkStore(Check, T);
    });
}

} // namespace numatype
