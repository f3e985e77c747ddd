// Existing memory that is moved, swapped or spliced into a placed object.

#include "analyse/Adoptions.h"
#include "analyse/Transfers.h"
#include "ast/Layout.h"
#include "ast/Traversal.h"
#include "check/Checks.h"

namespace numatype {
using namespace clang;

/// Where the memory of \p Source is, if the types show it.
static std::optional<int> originOf(const CheckContext &Check, Expr &Source,
                                   const Adoptions &Adopted) {
  if (const std::optional<int> Node = Check.Types.nodeOf(Source.getType()))
    return Node;
  const std::optional<Place> P = placeOf(Check.Code.context(), Source);
  if (!P || P->Node || P->AfterLoad)
    return P ? P->Node : std::nullopt;
  const auto *Variable = dyn_cast_or_null<VarDecl>(P->variable());
  // A parameter's memory is wherever the caller put it.
  if (!Variable || isa<ParmVarDecl>(Variable) ||
      Variable->getType()->isReferenceType())
    return std::nullopt;
  if (const auto Found = Adopted.find(Variable); Found != Adopted.end())
    return Found->second.Node;
  if (Variable->hasGlobalStorage() || P->isPlainLocal())
    return Ordinary;
  return std::nullopt;
}

static StringRef verbFor(Transfer::KindType Kind) {
  switch (Kind) {
  case Transfer::Move:
    return "moving";
  case Transfer::Swap:
    return "swapping";
  case Transfer::Splice:
    return "splicing";
  default:
    return "";
  }
}

static bool checkTransfer(const CheckContext &Check, const Transfer &T,
                          const Adoptions &Adopted) {
  const std::optional<int> To =
      Check.Types.nodeOf(T.Destination->IgnoreParenImpCasts()->getType());
  if (!To || verbFor(T.Kind).empty())
    return false;
  const std::optional<int> From = originOf(Check, *T.Source, Adopted);
  if (!From || From == To)
    return false;
  const std::string Origin = From == Ordinary
                                 ? std::string("on the ordinary heap")
                                 : describeNode(*From);
  Check.Messages.warn(Warning::MovedInMemory, T.Source->getExprLoc(),
                      verbFor(T.Kind) + " memory that is " + Origin +
                          " into an object " + describeNode(*To) +
                          " leaves it where it is; copy it instead");
  return true;
}

void checkMovedInMemory(const CheckContext &Check) {
  for (Decl *Body : Check.Code.userBodies()) {
    const Adoptions Adopted = findAdoptions(*Body);
    forEachNode(*Body, [&](Stmt &S) {
      for (const Transfer &T : transfersAt(S))
        // One warning does for both directions of a swap.
        if (checkTransfer(Check, T, Adopted) && T.Kind == Transfer::Swap)
          break;
    });
  }
}

} // namespace numatype
