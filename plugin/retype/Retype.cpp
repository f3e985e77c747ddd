#include "retype/Retype.h"

#include "ast/NumaTypes.h"
#include "ast/Operands.h"
#include "flow/StdModel.h"

#include "clang/AST/ExprCXX.h"

namespace numatype {
using namespace clang;

/// Whether \p Method leads to what its object owns. The user's own methods may
/// return anything.
static bool isAccessor(const FunctionDecl &Method) {
  if (isa<CXXConversionDecl>(Method))
    return isOurs(cast<CXXMethodDecl>(Method).getParent(), "numa_holder");
  return isLibraryCode(Method) &&
         (llvm::is_contained({OO_Arrow, OO_Star, OO_Subscript},
                             Method.getOverloadedOperator()) ||
          isNamed(Method, {"get", "at", "front", "back", "top", "data", "c_str",
                           "value", "load", "release"}));
}

static bool keepsObject(CastKind Kind) {
  return llvm::is_contained({CK_NoOp, CK_LValueToRValue, CK_ArrayToPointerDecay,
                             CK_DerivedToBase, CK_UncheckedDerivedToBase,
                             CK_BaseToDerived, CK_BitCast,
                             CK_UserDefinedConversion},
                            Kind);
}

namespace {

class Retyper {
public:
  Retyper(Flows &Body, PlacedTypes &Types) : Body(Body), Types(Types) {}

  void retype(Stmt &S) {
    forEachChild(S, [&](StmtRef Child) { retype(*Child.Node); });
    if (auto *E = dyn_cast<Expr>(&S))
      if (const std::optional<int> Node = nodeReaching(*E))
        E->setType(Types.rewrite(E->getType(), *Node));
  }

private:
  /// The node that \p E takes from its operands, which are already retyped.
  std::optional<int> nodeReaching(Expr &E) const {
    if (auto *Member = dyn_cast<MemberExpr>(&E)) {
      const auto *Field = dyn_cast<FieldDecl>(Member->getMemberDecl());
      const bool IsOwned =
          Field && !isBorrowed(*Field) && !Field->getType()->isReferenceType();
      return IsOwned ? nodeOf(Member->getBase()) : std::nullopt;
    }
    if (auto *Choice = dyn_cast<ConditionalOperator>(&E)) {
      const std::optional<int> Node = nodeOf(Choice->getTrueExpr());
      return Node == nodeOf(Choice->getFalseExpr()) ? Node : std::nullopt;
    }
    if (auto *Name = dyn_cast<DeclRefExpr>(&E))
      return nodeOf(deducedFrom(*Name->getDecl()));
    if (isMakeOn(E))
      return nodeChosenBy(E);
    return nodeOf(operandLeadingTo(E));
  }

  static Expr *operandLeadingTo(Expr &E) {
    if (auto *Parenthesised = dyn_cast<ParenExpr>(&E))
      return Parenthesised->getSubExpr();
    if (auto *Full = dyn_cast<ExprWithCleanups>(&E))
      return Full->getSubExpr();
    if (isa<CXXBindTemporaryExpr, MaterializeTemporaryExpr>(E))
      return isMakeOn(bareValue(E)) ? &bareValue(E) : nullptr;
    if (auto *Cast = dyn_cast<CastExpr>(&E))
      return keepsObject(Cast->getCastKind()) ? Cast->getSubExpr() : nullptr;
    if (auto *Element = dyn_cast<ArraySubscriptExpr>(&E))
      return Element->getBase();
    if (auto *Unary = dyn_cast<UnaryOperator>(&E))
      return llvm::is_contained({UO_Deref, UO_AddrOf}, Unary->getOpcode())
                 ? Unary->getSubExpr()
                 : nullptr;
    if (auto *Sum = dyn_cast<BinaryOperator>(&E))
      return Sum->isAdditiveOp() ? Sum->getLHS() : nullptr;
    if (Expr *Forwarded = forwardedArgument(E))
      return Forwarded;
    auto *Call = dyn_cast<CallExpr>(&E);
    if (!Call || objectType(E).isNull())
      return nullptr;
    Expr *Receiver = receiverOf(*Call).expression();
    return Receiver && isAccessor(*Call->getDirectCallee()) ? Receiver
                                                            : nullptr;
  }

  std::optional<int> nodeChosenBy(Expr &MakeOn) const {
    const MaybePath Number =
        Body.paths().ofNodeNumber(*argumentsOf(MakeOn).front());
    const int Node = Number && Number->Node ? *Number->Node : AnyNode;
    return Node == Ordinary ? std::nullopt : std::optional(Node);
  }

  /// An `auto` reference, or an `auto` pointer that is never changed, stands
  /// for its initialiser. So does the pointer that make_on returns. An `auto`
  /// object is a copy, which lives elsewhere.
  Expr *deducedFrom(ValueDecl &Named) const {
    auto *Variable = dyn_cast<VarDecl>(&Named);
    if (!Variable || !Variable->getInit() || !Body.scopes().of(Variable))
      return nullptr;
    const QualType T = Variable->getType();
    const bool IsDeduced = T->getContainedAutoType() != nullptr;
    if (T->isReferenceType())
      return IsDeduced ? Variable->getInit() : nullptr;
    const bool IsPointer = (IsDeduced && T->isPointerType()) ||
                           isMakeOn(bareValue(*Variable->getInit()));
    return IsPointer &&
                   !Body.changes().mayInclude({AccessPath::Local, Variable})
               ? Variable->getInit()
               : nullptr;
  }

  std::optional<int> nodeOf(const Expr *E) const {
    if (!E)
      return std::nullopt;
    const std::optional<NumaType> Numa = asNuma(leafOf(E->getType()));
    return Numa && Numa->ownsNothing() ? std::nullopt
                                       : Types.nodeOf(E->getType());
  }

  Flows &Body;
  PlacedTypes &Types;
};

} // namespace

void retypeBody(Flows &Body, PlacedTypes &Types) {
  Retyper Expressions(Body, Types);
  forEachRoot(Body.paths().Body,
              [&](StmtRef Root) { Expressions.retype(*Root.Node); });
}

void retypeOperand(Expr &Operand, Flows &Around, PlacedTypes &Types) {
  Retyper(Around, Types).retype(Operand);
}

} // namespace numatype
