#include "flow/Paths.h"

#include "ast/Lambdas.h"
#include "ast/Layout.h"
#include "ast/Operands.h"
#include "flow/StdModel.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/RecordLayout.h"

namespace numatype {
using namespace clang;

static bool mayInitialiseOnUse(const VarDecl &Variable) {
  if (Variable.hasAttr<OMPThreadPrivateDeclAttr>())
    return true;
  if (Variable.getTLSKind() != VarDecl::TLS_Dynamic || Variable.isStaticLocal())
    return false;
  const VarDecl *Definition = Variable.getDefinition();
  return !Definition || Definition->getType().isDestructedType() ||
         (Definition->hasInit() && !Definition->hasConstantInitialization());
}

/// For a static that must not be named, so that only its type can tell.
MaybePath Paths::byTypeAlone(const VarDecl &Static) {
  const std::optional<NumaType> Numa = asNuma(Static.getType());
  return roughly(AccessPath::onNode(Numa ? Numa->Node : Ordinary));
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

AccessPath Paths::ofThis() const {
  return {lambdaClassOf(Body) ? AccessPath::CapturedThis : AccessPath::This};
}

MaybePath Paths::ofVariable(const ValueDecl &Named) {
  if (const CXXRecordDecl *Lambda = lambdaClassOf(Body))
    for (const LambdaCapture &Capture : Lambda->captures())
      if (Capture.capturesVariable() && Capture.getCapturedVar() == &Named)
        return AccessPath{Capture.getCaptureKind() == LCK_ByCopy
                              ? AccessPath::CapturedCopy
                              : AccessPath::CapturedReference,
                          &Named};
  if (const auto *Binding = dyn_cast<BindingDecl>(&Named))
    return Binding->getBinding() ? find(*Binding->getBinding()) : std::nullopt;
  const auto *Variable = dyn_cast<VarDecl>(&Named);
  // A variable that is bound to a register has no address.
  if (!Variable || (Variable->getStorageClass() == SC_Register &&
                    Variable->hasAttr<AsmLabelAttr>()))
    return std::nullopt;
  if (mayInitialiseOnUse(*Variable))
    return byTypeAlone(*Variable);
  if (Variable->hasGlobalStorage())
    return AccessPath{AccessPath::Static, Variable};
  const bool IsInFrame = !Variable->getType()->isReferenceType() ||
                         (!isa<ParmVarDecl>(Variable) && Variable->hasInit() &&
                          isTemporary(*Variable->getInit()));
  return AccessPath{IsInFrame ? AccessPath::Local : AccessPath::Reference,
                    Variable};
}

MaybePath Paths::of(Expr &Object) {
  const MaybePath Start = find(Object);
  return Start ? shifted(Start, ownOffset(Context, objectType(Object))) : Start;
}

MaybePath Paths::ofPointee(Expr &Pointer) {
  return Pointer.isPRValue() && Pointer.getType()->isPointerType()
             ? of(Pointer)
             : roughly(behind(Pointer));
}

MaybePath Paths::ofNodeNumber(Expr &Number) {
  if (Expr::EvalResult Constant; Number.EvaluateAsInt(Constant, Context))
    return AccessPath::onNode(
        static_cast<int>(Constant.Val.getInt().getExtValue()));
  Expr &Stored = *Number.IgnoreParenCasts();
  const QualType T = Stored.getType();
  MaybePath Path = Stored.isGLValue() ? find(Stored) : std::nullopt;
  if (!Path || Path->Kind == AccessPath::NoRoot || !Path->Exact ||
      Path->AfterLoad || Stored.refersToBitField() || T.isVolatileQualified() ||
      !T->isIntegralOrEnumerationType() ||
      !llvm::is_contained({32U, 64U}, Context.getIntWidth(T)))
    return std::nullopt;
  Path->Node.reset();
  Path->NodeBytes = Context.getTypeSizeInChars(T).getQuantity();
  return Path;
}

MaybePath Paths::find(Expr &Object) {
  const QualType T = objectType(Object);
  if (T.isNull())
    return std::nullopt;
  if (const auto Found = Known.find(&Object); Found != Known.end())
    return Found->second;
  MaybePath Path;
  withEnoughStack([&] { Path = byForm(*Object.IgnoreParens()); });
  if (const std::optional<NumaType> Numa = numaBehind(T)) {
    Path = Path && Path->Exact ? *Path : AccessPath();
    Path->Node = Numa->Node;
    if (Numa->ownsNothing())
      Path.reset();
  }
  return Known[&Object] = Path;
}

MaybePath Paths::byForm(Expr &E) {
  if (isa<CXXThisExpr>(E))
    return ofThis();
  if (auto *Name = dyn_cast<DeclRefExpr>(&E))
    return ofName(*Name);
  if (auto *Member = dyn_cast<MemberExpr>(&E))
    return ofMember(*Member);
  if (auto *Cast = dyn_cast<CastExpr>(&E))
    return ofCast(*Cast);
  if (auto *Call = dyn_cast<CallExpr>(&E))
    return ofResult(*Call);
  if (auto *Full = dyn_cast<ExprWithCleanups>(&E))
    return find(*Full->getSubExpr());
  return ofOperator(E);
}

/// The expression that makes a temporary handle, or the object that has it:
/// `map.find(key)` in `map.find(key)->second`.
static Expr *makerOf(Expr &Handle) {
  Expr *E = Handle.IgnoreParens()->IgnoreImplicit()->IgnoreParens();
  if (auto *Member = dyn_cast<MemberExpr>(E); Member && !Member->isArrow())
    return makerOf(*Member->getBase());
  return E->isPRValue() && E->getType()->isRecordType() ? &bareValue(*E)
                                                        : nullptr;
}

MaybePath Paths::behind(Expr &Pointer) {
  if (Expr *Value = foldedValueOf(Pointer); Value && Value->isPRValue())
    return ofFolded(*Value);
  if (Expr *Maker = makerOf(Pointer)) {
    if (auto *Call = dyn_cast<CallExpr>(Maker))
      return ofResult(*Call);
    if (argumentsOf(*Maker).empty())
      return std::nullopt;
    Expr &From = *argumentsOf(*Maker).front();
    const bool IsCopy =
        From.getType()->isRecordType() &&
        (isPointerLike(From.getType()) ||
         Context.hasSameUnqualifiedType(From.getType(), Maker->getType()));
    return roughly(IsCopy ? behind(From) : find(From));
  }
  const std::optional<int64_t> Offset =
      firstPointerOffset(Context, Pointer.getType());
  if (!Offset || Pointer.getType().isVolatileQualified())
    return roughly(find(Pointer));
  // A numa<U*> has no path as an owner, but its pointee does.
  Expr &Whole = *Pointer.IgnoreParenImpCasts();
  const std::optional<NumaType> Numa = asNuma(Whole.getType());
  return loaded(shifted(
      Numa && Numa->ownsNothing() ? byForm(Whole) : find(Pointer), *Offset));
}

MaybePath Paths::ofName(DeclRefExpr &Name) {
  if (Expr *Value = foldedValueOf(Name); Value && Value->isGLValue())
    return ofFolded(*Value);
  if (Name.isNonOdrUse() || !Name.isGLValue() || Name.refersToBitField() ||
      Name.getType().hasAddressSpace())
    return std::nullopt;
  return ofVariable(*Name.getDecl());
}

/// The initialiser may be in an outer function, whose locals are out of reach.
MaybePath Paths::ofFolded(Expr &Value) {
  const MaybePath Path = find(Value);
  if (!Path || Path->Kind == AccessPath::Static)
    return Path;
  return Path->Node ? roughly(AccessPath::onNode(*Path->Node)) : std::nullopt;
}

MaybePath Paths::ofMember(MemberExpr &Member) {
  if (const auto *Static = dyn_cast<VarDecl>(Member.getMemberDecl()))
    return Member.isNonOdrUse() ? byTypeAlone(*Static) : ofVariable(*Static);
  const auto *Field = dyn_cast<FieldDecl>(Member.getMemberDecl());
  if (!Field)
    return std::nullopt;
  const MaybePath Path = shifted(find(*Member.getBase()), offsetOf(*Field));
  // Another member may be the active one by the time that this is read.
  if (Field->getParent()->isUnion())
    return roughly(Path);
  return Field->getType()->isReferenceType() ? loaded(Path) : Path;
}

MaybePath Paths::ofCast(CastExpr &Cast) {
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

MaybePath Paths::ofBase(CastExpr &Cast) {
  MaybePath Path = find(*Cast.getSubExpr());
  QualType Derived = objectType(*Cast.getSubExpr());
  for (const CXXBaseSpecifier *Step : Cast.path()) {
    if (!Path || Step->isVirtual())
      return roughly(Path);
    const CharUnits Offset =
        Context.getASTRecordLayout(Derived->getAsCXXRecordDecl())
            .getBaseClassOffset(Step->getType()->getAsCXXRecordDecl());
    Path = shifted(Path, Offset.getQuantity());
    Derived = Step->getType();
  }
  return Path;
}

MaybePath Paths::ofOperator(Expr &E) {
  if (auto *Element = dyn_cast<ArraySubscriptExpr>(&E))
    return roughly(find(*Element->getBase()));
  if (auto *Choice = dyn_cast<ConditionalOperator>(&E))
    return roughly(commonPath(find(*Choice->getTrueExpr()),
                              find(*Choice->getFalseExpr())));
  if (auto *Unary = dyn_cast<UnaryOperator>(&E)) {
    if (Unary->isPostfix())
      return roughly(behind(*Unary->getSubExpr()));
    const bool KeepsObject = Unary->getOpcode() == UO_Deref ||
                             Unary->getOpcode() == UO_AddrOf ||
                             Unary->isPrefix();
    return KeepsObject ? find(*Unary->getSubExpr()) : std::nullopt;
  }
  auto *Binary = dyn_cast<BinaryOperator>(&E);
  if (Binary && Binary->isCommaOp())
    return find(*Binary->getRHS());
  if (Binary && (Binary->isAdditiveOp() || Binary->isPtrMemOp() ||
                 Binary->isAssignmentOp()))
    return roughly(find(*Binary->getLHS()));
  return std::nullopt;
}

/// With nothing better to go by, a reference or pointer that a method returns
/// leads into its receiver, or into what that points to if it is a handle.
MaybePath Paths::ofResult(CallExpr &Call) {
  if (Expr *Argument = forwardedArgument(Call))
    return find(*Argument);
  if (Expr *Argument = accessedArgument(Call))
    return roughly(objectType(*Argument).isNull() ? behind(*Argument)
                                                  : find(*Argument));
  const Summary *Callee = Callees.ofCallee(Call);
  MaybePath Path =
      Callee && Callee->Result ? atCall(*Callee->Result, Call) : std::nullopt;
  if (Expr *Receiver = receiverOf(Call).expression(); Receiver && !Path) {
    Expr *Handle = handleFollowedBy(Call);
    Path = Handle ? behind(*Handle) : find(*Receiver);
  }
  if (Path && !isStandardLibrary(*Call.getDirectCallee()))
    Path->Inferred = true;
  return roughly(Path);
}

} // namespace numatype
