// A method's result belongs to its caller, unless the method may also keep it.

#include "ast/OwnerArgument.h"
#include "flow/Transfers.h"
#include "own/Rule.h"

namespace numatype {
using namespace clang;

/// Whether \p Call may store into a local that the method goes on to use.
bool Rule::mayFillLocal(Stmt &Call) {
  if (!mayStore(Call, Body.paths()) ||
      isa_and_nonnull<ReturnStmt>(Body.scopes().stepOf(Call)))
    return false;
  return llvm::any_of(localsGrownBy(Call), [&](const ValueDecl *Local) {
    return !Body.farFate(*Local).IsReturned;
  });
}

bool Rule::mayFillOperand(Stmt &S) {
  const MayAllocate &Allocates = Body.paths().Callees.Allocates;
  if (!Allocates.within(S))
    return false;
  if (const auto Known = FillsOperand.find(&S); Known != FillsOperand.end())
    return Known->second;
  bool Fills =
      Allocates.at(S) &&
      (reachOf(S, Body.paths()) == Summary::InOperands || mayFillLocal(S));
  forEachChild(
      S, [&](StmtRef Child) { Fills = Fills || mayFillOperand(*Child.Node); });
  return FillsOperand[&S] = Fills;
}

/// `return new Node;` allocates for the caller. `return insert(root, key);` may
/// also allocate for the tree, and a node that is kept matters more.
Owners Rule::ofResult(Stmt &Site) {
  return resultIsCallers(Body.paths().Body) && !mayFillOperand(Site)
             ? Owners{Owner::caller()}
             : Owners();
}

} // namespace numatype
