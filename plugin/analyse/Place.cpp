#include "analyse/Place.h"

#include "analyse/Accessors.h"
#include "ast/Layout.h"
#include "ast/Traversal.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/RecordLayout.h"

namespace numatype {
using namespace clang;
using MaybePlace = std::optional<Place>;

Place Place::onNode(int Node) {
  Place Typed;
  Typed.Node = Node;
  return Typed;
}

const ValueDecl *Place::variable() const {
  const auto *Name = dyn_cast_or_null<DeclRefExpr>(Root);
  return Name ? Name->getDecl() : nullptr;
}

Place Place::rootOnly() const {
  Place Safe = *this;
  if (!variable() || !isPointerLike(variable()->getType()))
    Safe.AfterLoad.reset();
  return Safe;
}

bool Place::hasSameRoot(const Place &Other) const {
  return Node == Other.Node && (Node || variable() == Other.variable());
}

bool Place::isPlainLocal() const {
  const auto *Variable = dyn_cast_or_null<VarDecl>(variable());
  return Variable && !Node && !AfterLoad && Variable->hasLocalStorage() &&
         !Variable->getType()->isReferenceType() &&
         !cast<DeclRefExpr>(Root)->refersToEnclosingVariableOrCapture();
}

QualType objectType(const Expr &E) {
  if (E.isGLValue())
    return E.getType();
  return E.getType()->isPointerType() ? E.getType()->getPointeeType()
                                      : QualType();
}

static MaybePlace shifted(MaybePlace P, int64_t Bytes) {
  if (P && P->Exact)
    (P->AfterLoad ? *P->AfterLoad : P->Offset) += Bytes;
  return P;
}

static MaybePlace roughly(MaybePlace P) {
  if (P)
    P->Exact = false;
  return P;
}

static bool mayBeUnbound(const Place &P) {
  const auto *Variable = dyn_cast_or_null<VarDecl>(P.variable());
  return Variable && Variable->hasGlobalStorage() &&
         (Variable->getType()->isReferenceType() || Variable->isWeak());
}

/// Only `this` and variables are sure to be readable. Another pointer may
/// become valid later: `p->next->value = initialise(p)`.
static MaybePlace loaded(MaybePlace P) {
  if (!P || !P->Root || !P->Exact || P->AfterLoad || mayBeUnbound(*P))
    return roughly(P);
  P->AfterLoad = 0;
  P->Node.reset();
  return P;
}

static bool mayInitialiseOnUse(const VarDecl &Variable) {
  if (Variable.getTLSKind() != VarDecl::TLS_Dynamic || Variable.isStaticLocal())
    return false;
  const VarDecl *Definition = Variable.getDefinition();
  return !Definition || Definition->getType().isDestructedType() ||
         (Definition->hasInit() && !Definition->hasConstantInitialization());
}

static MaybePlace placeOfVariable(DeclRefExpr &Name) {
  if (Name.isNonOdrUse() || !Name.isGLValue() || Name.refersToBitField() ||
      Name.getType().hasAddressSpace())
    return std::nullopt;
  if (isa<BindingDecl>(Name.getDecl()))
    return Place{&Name};
  const auto *Variable = dyn_cast<VarDecl>(Name.getDecl());
  // A variable that is bound to a register has no address.
  if (!Variable || (Variable->getStorageClass() == SC_Register &&
                    Variable->hasAttr<AsmLabelAttr>()))
    return std::nullopt;
  return mayInitialiseOnUse(*Variable) ? Place::onNode(Ordinary) : Place{&Name};
}

/// For a static that the code does not name, so that only its type can tell.
static MaybePlace placeOfStatic(const VarDecl &Static) {
  const std::optional<NumaType> Numa = asNuma(Static.getType());
  return roughly(Place::onNode(Numa ? Numa->Node : Ordinary));
}

/// The initialiser of a reference or pointer that the compiler has folded. Such
/// a variable need not exist at run time.
static Expr *foldedValueOf(Expr &E) {
  auto *Name = dyn_cast<DeclRefExpr>(E.IgnoreParens());
  auto *Variable = Name && Name->isNonOdrUse() == NOUR_Constant
                       ? dyn_cast<VarDecl>(Name->getDecl())
                       : nullptr;
  return Variable && !Variable->getType()->getPointeeType().isNull()
             ? const_cast<Expr *>(Variable->getAnyInitializer())
             : nullptr;
}

namespace {

class PlaceFinder {
public:
  explicit PlaceFinder(const ASTContext &Context) : Context(Context) {}

  MaybePlace find(Expr &Object) const {
    const QualType T = objectType(Object);
    if (T.isNull())
      return std::nullopt;
    const MaybePlace Found = byForm(*Object.IgnoreParens());
    const std::optional<NumaType> Numa = numaBehind(T);
    if (!Numa)
      return Found;
    if (Numa->ownsNothing())
      return std::nullopt;
    Place Typed = Found && Found->Exact ? *Found : Place();
    Typed.Node = Numa->Node;
    return Typed;
  }

private:
  /// What a raw pointer, smart pointer, iterator or view points to.
  MaybePlace behind(Expr &Pointer) const {
    if (Expr *Value = foldedValueOf(Pointer); Value && Value->isPRValue())
      return ofFolded(*Value);
    if (CallExpr *Lookup = callThatMade(Pointer))
      return ofResult(*Lookup);
    const std::optional<int64_t> Offset =
        firstPointerOffset(Context, Pointer.getType());
    if (!Offset || Pointer.getType().isVolatileQualified())
      return roughly(find(Pointer));
    // A numa<U*> has no place as an owner, but its pointee does.
    Expr &Whole = *Pointer.IgnoreParenImpCasts();
    const std::optional<NumaType> Numa = asNuma(Whole.getType());
    return loaded(shifted(
        Numa && Numa->ownsNothing() ? byForm(Whole) : find(Pointer), *Offset));
  }

  MaybePlace byForm(Expr &E) const {
    if (isa<CXXThisExpr>(E))
      return Place{&E};
    if (Expr *Value = foldedValueOf(E); Value && Value->isGLValue())
      return ofFolded(*Value);
    if (auto *Name = dyn_cast<DeclRefExpr>(&E))
      return placeOfVariable(*Name);
    if (auto *Member = dyn_cast<MemberExpr>(&E))
      return ofMember(*Member);
    if (auto *Cast = dyn_cast<CastExpr>(&E))
      return ofCast(*Cast);
    if (auto *Call = dyn_cast<CallExpr>(&E))
      return ofResult(*Call);
    if (auto *Element = dyn_cast<ArraySubscriptExpr>(&E))
      return roughly(find(*Element->getBase()));
    if (auto *Unary = dyn_cast<UnaryOperator>(&E))
      return ofUnary(*Unary);
    if (auto *Choice = dyn_cast<ConditionalOperator>(&E))
      return ofChoice(*Choice);
    if (auto *Binary = dyn_cast<BinaryOperator>(&E))
      if (Binary->isAdditiveOp() || Binary->isPtrMemOp())
        return roughly(find(*Binary->getLHS()));
    return std::nullopt;
  }

  /// The initialiser may be in an outer function, whose locals are out of
  /// reach.
  MaybePlace ofFolded(Expr &Value) const {
    const MaybePlace P = find(Value);
    const auto *Root = dyn_cast_or_null<VarDecl>(P ? P->variable() : nullptr);
    if (Root && Root->hasGlobalStorage())
      return P;
    return P && P->Node ? roughly(Place::onNode(*P->Node)) : std::nullopt;
  }

  MaybePlace ofChoice(ConditionalOperator &Choice) const {
    const MaybePlace First = find(*Choice.getTrueExpr());
    const MaybePlace Second = find(*Choice.getFalseExpr());
    if (!First || !Second || !First->hasSameRoot(*Second) ||
        First->isPlainLocal() != Second->isPlainLocal())
      return std::nullopt;
    return roughly(First->rootOnly());
  }

  MaybePlace ofMember(MemberExpr &Member) const {
    if (const auto *Static = dyn_cast<VarDecl>(Member.getMemberDecl()))
      return placeOfStatic(*Static);
    const auto *Field = dyn_cast<FieldDecl>(Member.getMemberDecl());
    if (!Field)
      return std::nullopt;
    const CharUnits Offset = Context.toCharUnitsFromBits(
        static_cast<int64_t>(Context.getFieldOffset(Field)));
    const MaybePlace P = shifted(find(*Member.getBase()), Offset.getQuantity());
    return Field->getType()->isReferenceType() ? loaded(P) : P;
  }

  MaybePlace ofCast(CastExpr &Cast) const {
    Expr &Operand = *Cast.getSubExpr();
    switch (Cast.getCastKind()) {
    case CK_NoOp:
    case CK_ArrayToPointerDecay:
      return find(Operand);
    case CK_LValueToRValue:
      return behind(Operand);
    case CK_DerivedToBase:
    case CK_UncheckedDerivedToBase:
      return ofBase(Cast);
    case CK_BaseToDerived:
    case CK_BitCast:
    case CK_LValueBitCast:
    case CK_Dynamic:
    case CK_UserDefinedConversion:
      return roughly(find(Operand));
    default:
      return std::nullopt;
    }
  }

  MaybePlace ofBase(CastExpr &Cast) const {
    MaybePlace P = find(*Cast.getSubExpr());
    QualType Derived = objectType(*Cast.getSubExpr());
    for (const CXXBaseSpecifier *Step : Cast.path()) {
      if (!P || Step->isVirtual())
        return roughly(P);
      const CharUnits Offset =
          Context.getASTRecordLayout(Derived->getAsCXXRecordDecl())
              .getBaseClassOffset(Step->getType()->getAsCXXRecordDecl());
      P = shifted(P, Offset.getQuantity());
      Derived = Step->getType();
    }
    return P;
  }

  MaybePlace ofUnary(UnaryOperator &Unary) const {
    Expr &Operand = *Unary.getSubExpr();
    if (Unary.getOpcode() == UO_Deref || Unary.getOpcode() == UO_AddrOf ||
        Unary.isPrefix())
      return find(Operand);
    return Unary.isPostfix() ? roughly(behind(Operand)) : std::nullopt;
  }

  /// A reference or pointer that a method returns is taken to lead into its
  /// receiver, or into what that points to if it is only a handle.
  MaybePlace ofResult(CallExpr &Call) const {
    if (Expr *Argument = forwardedArgument(Call))
      return find(*Argument);
    if (Expr *Argument = accessedArgument(Call))
      return roughly(objectType(*Argument).isNull() ? behind(*Argument)
                                                    : find(*Argument));
    if (const VarDecl *Singleton = staticReturnedBy(Call))
      return placeOfStatic(*Singleton);
    Expr *Receiver = receiverOf(Call).expression();
    if (!Receiver)
      return std::nullopt;
    Expr *Handle = handleFollowedBy(Call, *Receiver);
    return roughly(Handle ? behind(*Handle) : find(*Receiver));
  }

  const ASTContext &Context;
};

} // namespace

std::optional<Place> placeOf(const ASTContext &Context, Expr &E) {
  const MaybePlace Start = PlaceFinder(Context).find(E);
  return Start ? shifted(Start, ownOffset(Context, objectType(E))) : Start;
}

} // namespace numatype
