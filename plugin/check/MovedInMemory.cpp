// Existing memory that is moved, swapped or spliced into a placed object.

#include "ast/Layout.h"
#include "ast/Operands.h"
#include "ast/Relocation.h"
#include "check/Checks.h"
#include "flow/Sources.h"

namespace numatype {
using namespace clang;

/// Where the memory of \p Source is, if the types or the plan show it.
static std::optional<int> originOf(const CheckContext &Check, Expr &Source,
                                   Flows &Body) {
  if (const std::optional<int> Node = Check.Types.nodeOf(Source.getType()))
    return Node;
  const MaybePath Path = Body.variables().resolve(Source);
  if (!Path || Path->Node || Path->AfterLoad)
    return Path ? Path->Node : std::nullopt;
  // A parameter's memory is wherever the caller put it.
  const bool IsOrdinary = Path->Kind == AccessPath::Static
                              ? !Path->Root->getType()->isReferenceType()
                              : Path->isPlainLocal() && !Path->isParameter() &&
                                    Check.Planned.of(Body.paths().Body)
                                        .Unadopted.contains(Path->Root);
  return IsOrdinary ? std::optional(Ordinary) : std::nullopt;
}

static std::optional<int> nodeOfKeeper(const CheckContext &Check,
                                       const Destination &To) {
  if (To.Path && To.Path->Node)
    return To.Path->Node == Ordinary ? std::nullopt : To.Path->Node;
  return To.Operand
             ? Check.Types.nodeOf(To.Operand->IgnoreParenImpCasts()->getType())
             : std::nullopt;
}

static bool isCuredByRehoming(const Transfer &T) {
  const QualType Moved = objectType(*T.Source);
  if (Moved.isNull() || T.How == Transfer::Splice)
    return false;
  const std::optional<NumaType> Numa = asNuma(Moved);
  return isRehomedWhole(Numa ? Numa->Value : Moved);
}

static bool checkTransfer(const CheckContext &Check, const Transfer &T,
                          Flows &Body) {
  const std::optional<int> To = nodeOfKeeper(Check, T.To);
  if (!To || !T.takes() || (Check.Rehomes && isCuredByRehoming(T)))
    return false;
  const std::optional<int> From = originOf(Check, *T.Source, Body);
  if (!From || From == To || From == AnyNode ||
      (To == AnyNode && From != Ordinary))
    return false;
  const StringRef Verb = T.How == Transfer::Move   ? "moving"
                         : T.How == Transfer::Swap ? "swapping"
                                                   : "splicing";
  const std::string Origin = From == Ordinary
                                 ? std::string("on the ordinary heap")
                                 : describeNode(*From);
  Check.Messages.warn(Warning::MovedInMemory, T.Source->getExprLoc(),
                      Verb + " memory that is " + Origin + " into an object " +
                          describeNode(*To) +
                          " leaves it where it is; copy it instead");
  return true;
}

void checkMovedInMemory(const CheckContext &Check, Flows &Body) {
  forEachNode(Body.paths().Body, [&](Stmt &S) {
    for (const Transfer &T : tracedAt(S, Body.paths()))
      // One warning does for both directions of a swap.
      if (checkTransfer(Check, T, Body) && T.How == Transfer::Swap)
        break;
  });
}

} // namespace numatype
