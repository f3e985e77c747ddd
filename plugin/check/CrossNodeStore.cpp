// A pointer that is typed for one node, stored in a member typed for another.

#include "ast/Layout.h"
#include "ast/Operands.h"
#include "check/Checks.h"
#include "flow/Sources.h"

namespace numatype {
using namespace clang;

static std::optional<int> nodeBehind(const CheckContext &Check, Expr &Pointer) {
  const FunctionDecl *Callee = calleeOf(Pointer);
  if (const auto Made = Callee ? numaMadeBy(*Callee) : std::nullopt)
    return Made->Node;
  return Check.Types.nodeOf(Pointer.getType());
}

static void checkStore(const CheckContext &Check, const Transfer &Store) {
  if (Store.How != Transfer::Store || !Store.To.Operand ||
      !isPointerLike(Store.Source->getType()))
    return;
  const QualType Member = Store.To.Operand->IgnoreParenImpCasts()->getType();
  const std::optional<int> To = Check.Types.nodeOf(Member);
  const std::optional<int> From = nodeBehind(Check, *Store.Source);
  if (!To || !From || To == From || To == AnyNode || From == AnyNode)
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

void checkCrossNodeStore(const CheckContext &Check, Flows &Body) {
  forEachNode(Body.paths().Body, [&](Stmt &S) {
    for (const Transfer &T : tracedAt(S, Body.paths()))
      checkStore(Check, T);
  });
}

} // namespace numatype
