#include "ast/Elements.h"

#include "ast/NumaTypes.h"
#include "ast/Operands.h"

namespace numatype {
using namespace clang;

BinaryOperator *asIndexArithmetic(Expr &Index) {
  auto *Step = dyn_cast<BinaryOperator>(Index.IgnoreParenCasts());
  return Step && (Step->isAdditiveOp() || Step->getOpcode() == BO_Mul) &&
                 Step->getLHS()->getType()->isIntegerType() &&
                 Step->getRHS()->getType()->isIntegerType()
             ? Step
             : nullptr;
}

QualType typeStripedBy(const CXXRecordDecl *Class) {
  return nodeOfAllocator(Class) == Striped
             ? cast<ClassTemplateSpecializationDecl>(Class)
                   ->getTemplateArgs()[0]
                   .getAsType()
             : QualType();
}

QualType stripedElementOf(QualType Vector) {
  const auto *Class = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
      Vector->getAsCXXRecordDecl());
  if (!Class || !isNamed(*Class, {"vector"}) || !Class->isInStdNamespace())
    return {};
  const QualType T = typeStripedBy(
      Class->getTemplateArgs()[1].getAsType()->getAsCXXRecordDecl());
  return T.isNull() || T->isBooleanType() ? QualType() : T;
}

static bool isOfStripedVector(Expr *Receiver) {
  return Receiver && !objectType(*Receiver).isNull() &&
         !stripedElementOf(objectType(*Receiver)).isNull();
}

static bool isThisNode(Expr &Index) {
  return isOurs(calleeOf(*Index.IgnoreParenCasts()), "this_node");
}

static std::optional<Element> elementGivenBy(CallExpr &Call) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(calleeOf(Call));
  Expr *Receiver = receiverOf(Call).expression();
  if (!Method || !Receiver)
    return std::nullopt;
  Expr *Index = argumentsOf(Call).empty() ? nullptr : argumentsOf(Call).front();
  if (isNamed(*Method, {"on", "local"}) &&
      isOurs(Method->getParent(), "per_node"))
    return Element{Element::OfPerNode, Receiver,
                   Index && isThisNode(*Index) ? nullptr : Index};
  if ((Method->getOverloadedOperator() == OO_Subscript ||
       isNamed(*Method, {"at"})) &&
      isOfStripedVector(Receiver))
    return Element{Element::OfStriped, Receiver, Index};
  return std::nullopt;
}

/// One step towards the root of \p E.
static Expr *baseOf(Expr &E) {
  if (auto *Member = dyn_cast<MemberExpr>(&E))
    return isa<FieldDecl>(Member->getMemberDecl()) ? Member->getBase()
                                                   : nullptr;
  if (auto *Subscript = dyn_cast<ArraySubscriptExpr>(&E))
    return Subscript->getBase();
  if (auto *Unary = dyn_cast<UnaryOperator>(&E))
    return Unary->getSubExpr();
  return receiverOf(E).expression();
}

std::optional<Element> elementHolding(Expr &Object) {
  // Every link of a long chain of calls is asked about.
  constexpr unsigned MostSteps = 8;
  Expr *E = &Object;
  for (unsigned Step = 0; E && Step < MostSteps; ++Step, E = baseOf(*E)) {
    E = E->IgnoreParenCasts();
    // A numa<> inside the element keeps its own node.
    if (!objectType(*E).isNull() && numaBehind(objectType(*E)))
      break;
    if (auto *Call = dyn_cast<CallExpr>(E))
      if (const std::optional<Element> Found = elementGivenBy(*Call))
        return Found;
  }
  return std::nullopt;
}

std::optional<Element> elementAppendedBy(Stmt &Call) {
  const FunctionDecl *Callee = calleeOf(Call);
  Expr *Receiver = receiverOf(Call).expression();
  if (!Callee || !isNamed(*Callee, {"push_back", "emplace_back"}) ||
      !isOfStripedVector(Receiver))
    return std::nullopt;
  return Element{Element::OfStriped, Receiver, nullptr};
}

} // namespace numatype
