// NUMATYPE_ASSERT_NODE(expression, k).

#include "Traversal.h"
#include "check/Checks.h"
#include "retype/Retype.h"

namespace numatype {
using namespace clang;

static void checkAssertion(const CheckContext &Check, const CallExpr &Call) {
  const TemplateArgumentList &Arguments =
      *Call.getDirectCallee()->getTemplateSpecializationArgs();
  const auto Wanted =
      static_cast<int>(Arguments[0].getAsIntegral().getExtValue());
  const Expr &Asserted = *Call.getArg(0)->IgnoreImplicit();
  const std::optional<int> Node = Check.Types.nodeOf(Asserted.getType());
  if (Node == Wanted)
    return;
  Check.Messages.error(Asserted.getExprLoc(),
                       "NUMATYPE_ASSERT_NODE failed: '" +
                           Check.Types.print(Asserted.getType()) + "' is " +
                           (Node ? describeNode(*Node) : "on no known node") +
                           ", not " + describeNode(Wanted));
}

void checkAssertNode(const CheckContext &Check) {
  for (Decl *Body : Check.Code.userBodies())
    forEachNode(*Body, [&](Stmt &S) {
      if (const CallExpr *Assertion = nodeAssertionIn(S))
        checkAssertion(Check, *Assertion);
    });
}

} // namespace numatype
