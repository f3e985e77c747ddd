// NUMATYPE_ASSERT_NODE(expression, k).

#include "ast/NumaTypes.h"
#include "check/Checks.h"
#include "retype/Retype.h"

namespace numatype {
using namespace clang;

/// The macro expands to `static_assert(sizeof(assert_node<k>(expression)))`.
static CallExpr *callIn(StaticAssertDecl &Assertion) {
  auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(
      Assertion.getAssertExpr()->IgnoreImplicit());
  if (!Size || Size->isArgumentType())
    return nullptr;
  auto *Call = dyn_cast<CallExpr>(Size->getArgumentExpr()->IgnoreParens());
  return Call && isOurs(Call->getDirectCallee(), "assert_node") ? Call
                                                                : nullptr;
}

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
  for (StaticAssertDecl *Assertion : Check.Code.assertions())
    if (CallExpr *Call = callIn(*Assertion)) {
      Flows Around(*cast<Decl>(Assertion->getDeclContext()),
                   Check.Planned.Callees);
      retypeOperand(*Call->getArg(0), Around, Check.Types);
      checkAssertion(Check, *Call);
    }
}

} // namespace numatype
