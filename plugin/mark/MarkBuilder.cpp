#include "mark/MarkBuilder.h"

#include "ast/Elements.h"
#include "ast/Operands.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/Builtins.h"

namespace numatype {
using namespace clang;

MarkBuilder::MarkBuilder(ASTContext &Context)
    : Context(Context),
      ExternC(LinkageSpecDecl::Create(Context, Context.getTranslationUnitDecl(),
                                      {}, {}, LinkageSpecLanguageIDs::C,
                                      /*HasBraces=*/false)) {
  const QualType Pointer = Context.VoidPtrTy, Long = Context.LongTy;
  const QualType Void = Context.VoidTy;
  Begin = withConstantValue(
      declare(marks::Begin, Pointer, {Long, Pointer, Long, Long}), null());
  End = withConstantValue(declare(marks::End, Void, {Pointer}), nullptr);
  Note = withConstantValue(declare(marks::Note, Void, {Long, Pointer, Long}),
                           nullptr);
  Untrack = declare(marks::Untrack, Void, {Pointer});
  Lend = withConstantValue(declare(marks::Lend, Void, {Pointer, Long, Long}),
                           nullptr);
  Reclaim =
      withConstantValue(declare(marks::Reclaim, Void, {Pointer}), nullptr);

  // Clang warns when it folds a direct call of the builtin.
  FunctionDecl *Builtin =
      declare("__builtin_is_constant_evaluated", Context.BoolTy, {});
  Builtin->addAttr(BuiltinAttr::CreateImplicit(
      Context, Builtin::BI__builtin_is_constant_evaluated));
  IsConstantEvaluated = withConstantValue(
      declare("__numatype_is_constant_evaluated", Context.BoolTy, {}),
      call(Builtin, {}));
}

/// Code generation folds what the language does not require it to, and counts
/// on Sema's success there. It is never given these bodies, so it emits none.
FunctionDecl *MarkBuilder::withConstantValue(FunctionDecl *Function,
                                             Expr *Value) {
  Function->setConstexprKind(ConstexprSpecKind::Constexpr);
  Function->setBody(
      ReturnStmt::Create(Context, {}, Value, /*NRVOCandidate=*/nullptr));
  return Function;
}

void MarkBuilder::mark(const Claim &Claimed) {
  Location = Claimed.Code.expression()->getExprLoc();
  for (const Owner &InnermostFirst : llvm::reverse(Claimed.By))
    mark(Claimed.Code, InnermostFirst);
}

/// `(Token = begin(owner), Code, end(Token))`, whose value is that of Code.
void MarkBuilder::mark(StmtRef Code, const Owner &By) {
  const Arguments Described = describe(By);
  wrap(Code, [&](Expr *E) {
    OpaqueValueExpr *Token = bind(call(Begin, Described));
    return PseudoObjectExpr::Create(Context, E, {Token, E, call(End, Token)},
                                    /*resultIndex=*/1);
  });
}

/// `(lend(&Local), Step)`, and then `reclaim(&Local)` if the loan ends there.
void MarkBuilder::mark(const Loan &Lent) {
  Location = Lent.Step.expression()->getExprLoc();
  const QualType T = Lent.Local->getType();
  const auto Address = [&] {
    return addressOf(DeclRefExpr::Create(
        Context, {}, {}, Lent.Local,
        /*RefersToEnclosingVariableOrCapture=*/false, Location, T, VK_LValue));
  };
  Stmt *Lending = call(
      Lend, {Address(), number(Context.getTypeSizeInChars(T).getQuantity()),
             number(Lent.Term)});
  for (const Owner &InnermostFirst : llvm::reverse(Lent.By))
    mark(StmtRef::at(Lending), InnermostFirst);
  wrap(Lent.Step, [&](Expr *Step) {
    SmallVector<Expr *, 3> Sequence{cast<Expr>(Lending), Step};
    if (Lent.Term == marks::LoanTerm::Step)
      Sequence.push_back(call(Reclaim, Address()));
    return PseudoObjectExpr::Create(Context, Step, Sequence, /*resultIndex=*/1);
  });
}

void MarkBuilder::untrackAtExit(VarDecl &Local) {
  Local.addAttr(
      CleanupAttr::CreateImplicit(Context, Untrack, Local.getSourceRange()));
}

MarkBuilder::Arguments MarkBuilder::describe(const Owner &By) {
  const AccessPath &Path = By.path();
  int64_t First = Path.Node ? *Path.Node : Path.Offset;
  if (By.computed().Node)
    First = note(By.computed(), Path.Offset);
  Arguments Described{number(static_cast<unsigned>(By.kind()) | By.flags()),
                      rootOf(By), number(First),
                      number(Path.AfterLoad.value_or(Path.NodeBytes))};
  if (By.index())
    Described[By.kind() == marks::RegionKind::PerNode ? 2 : 3] =
        offsetOfElement(By);
  return Described;
}

Expr *MarkBuilder::offsetOfElement(const Owner &By) {
  return combine(workOut(*By.index()), BO_Mul, number(By.elementSize()));
}

Expr *MarkBuilder::workOut(Expr &Index) {
  if (const std::optional<llvm::APSInt> Constant =
          Index.getIntegerConstantExpr(Context))
    return number(Constant->extOrTrunc(64).getZExtValue());
  if (const BinaryOperator *Step = asIndexArithmetic(Index))
    return combine(workOut(*Step->getLHS()), Step->getOpcode(),
                   workOut(*Step->getRHS()));
  Expr *Stored = Index.IgnoreParenCasts();
  return convert(Stored, Stored->getType().getUnqualifiedType(),
                 CK_LValueToRValue);
}

/// Unsigned, so that it cannot overflow where the program never gets to.
Expr *MarkBuilder::combine(Expr *Left, BinaryOperatorKind How, Expr *Right) {
  const QualType Unsigned = Context.UnsignedLongTy;
  return convert(
      BinaryOperator::Create(Context, convert(Left, Unsigned, CK_IntegralCast),
                             convert(Right, Unsigned, CK_IntegralCast), How,
                             Unsigned, VK_PRValue, OK_Ordinary, Location, {}),
      Context.LongTy, CK_IntegralCast);
}

Expr *MarkBuilder::rootOf(const Owner &By) {
  const AccessPath &Path = By.path();
  if (Path.Kind == AccessPath::NoRoot)
    return null();
  if (!Path.Root)
    return CXXThisExpr::Create(Context, Location, Context.VoidPtrTy,
                               /*IsImplicit=*/true);
  Expr *Address = addressOf(DeclRefExpr::Create(
      Context, {}, {}, const_cast<ValueDecl *>(Path.Root), By.isCaptured(),
      Location, Path.Root->getType().getNonReferenceType(), VK_LValue));
  // The address of either may be no constant.
  return Path.Kind == AccessPath::Static || Path.isCapture()
             ? atRunTimeOnly(Address)
             : Address;
}

/// `(Bound = Value, note(Id, Bound), Bound)`, the first time; returns the Id.
int64_t MarkBuilder::note(StmtRef Value, int64_t Offset) {
  const auto [Entry, IsNew] = Notes.try_emplace(Value.HeldBy, Notes.size());
  const int64_t Id = Entry->second;
  if (!IsNew)
    return Id;
  wrap(Value, [&](Expr *Code) {
    OpaqueValueExpr *Bound = bind(Code);
    Expr *Noted =
        objectType(*Code).isNull()
            ? call(Note, {number(Id), null(),
                          convert(Bound, Context.LongTy, CK_IntegralCast)})
            : call(Note, {number(Id), addressOf(Bound), number(Offset)});
    // Constant evaluation refuses a bound value that is itself the result.
    Expr *Result = new (Context) ParenExpr(Location, Location, Bound);
    return PseudoObjectExpr::Create(Context, Code, {Bound, Noted, Result},
                                    /*resultIndex=*/2);
  });
  return Id;
}

/// An initialiser has no way to change its expression.
static CXXCtorInitializer *
withExpression(ASTContext &Context, const CXXCtorInitializer &Old, Expr *E) {
  const SourceLocation Left = Old.getLParenLoc(), Right = Old.getRParenLoc();
  if (Old.isBaseInitializer())
    return new (Context) CXXCtorInitializer(Context, Old.getTypeSourceInfo(),
                                            Old.isBaseVirtual(), Left, E, Right,
                                            /*EllipsisLoc=*/{});
  if (Old.isDelegatingInitializer())
    return new (Context)
        CXXCtorInitializer(Context, Old.getTypeSourceInfo(), Left, E, Right);
  if (Old.isMemberInitializer())
    return new (Context) CXXCtorInitializer(
        Context, Old.getMember(), Old.getMemberLocation(), Left, E, Right);
  return new (Context)
      CXXCtorInitializer(Context, Old.getIndirectMember(),
                         Old.getMemberLocation(), Left, E, Right);
}

/// The slot may have been wrapped since it was found, so it is read afresh.
void MarkBuilder::wrap(StmtRef Code,
                       llvm::function_ref<Expr *(Expr *)> Wrapper) {
  const auto Wrapped = [&](Expr *E) {
    auto *Full = dyn_cast<ExprWithCleanups>(E);
    if (!Full)
      return Wrapper(E);
    Full->setSubExpr(Wrapper(Full->getSubExpr()));
    return E;
  };
  if (auto *Pointer = dyn_cast<Stmt **>(Code.HeldBy)) {
    *Pointer = Wrapped(cast<Expr>(*Pointer));
    return;
  }
  CXXCtorInitializer *&Initialiser = *cast<CXXCtorInitializer **>(Code.HeldBy);
  Initialiser =
      withExpression(Context, *Initialiser, Wrapped(Initialiser->getInit()));
}

/// The declaration is in no scope, so neither lookup nor a module can see it.
FunctionDecl *MarkBuilder::declare(StringRef Name, QualType Result,
                                   ArrayRef<QualType> Parameters) {
  const QualType Signature = Context.getFunctionType(
      Result, Parameters,
      FunctionProtoType::ExtProtoInfo().withExceptionSpec(EST_BasicNoexcept));
  auto *Function =
      FunctionDecl::Create(Context, ExternC, {}, {}, &Context.Idents.get(Name),
                           Signature, /*TInfo=*/nullptr, SC_Extern);
  SmallVector<ParmVarDecl *> Declared;
  for (const QualType Parameter : Parameters)
    Declared.push_back(ParmVarDecl::Create(
        Context, Function, {}, {}, /*Id=*/nullptr, Parameter,
        /*TInfo=*/nullptr, SC_None, /*DefArg=*/nullptr));
  Function->setParams(Declared);
  Function->setImplicit();
  Function->addAttr(NoDebugAttr::CreateImplicit(Context));
  return Function;
}

Expr *MarkBuilder::call(FunctionDecl *Function, ArrayRef<Expr *> Operands) {
  Expr *Name = DeclRefExpr::Create(Context, {}, {}, Function,
                                   /*RefersToEnclosingVariableOrCapture=*/false,
                                   Location, Function->getType(), VK_LValue);
  Expr *Callee = convert(Name, Context.getPointerType(Function->getType()),
                         CK_FunctionToPointerDecay);
  return CallExpr::Create(Context, Callee, Operands, Function->getReturnType(),
                          VK_PRValue, Location, {});
}

Expr *MarkBuilder::atRunTimeOnly(Expr *Pointer) {
  return new (Context) ConditionalOperator(
      call(IsConstantEvaluated, {}), Location, null(), Location, Pointer,
      Context.VoidPtrTy, VK_PRValue, OK_Ordinary);
}

Expr *MarkBuilder::convert(Expr *E, QualType To, CastKind Kind) {
  return ImplicitCastExpr::Create(Context, To, Kind, E, /*BasePath=*/nullptr,
                                  VK_PRValue, {});
}

Expr *MarkBuilder::addressOf(Expr *Object) {
  Expr *Pointer = Object;
  if (Object->isGLValue())
    Pointer = UnaryOperator::Create(
        Context, Object, UO_AddrOf, Context.getPointerType(Object->getType()),
        VK_PRValue, OK_Ordinary, Location, /*CanOverflow=*/false, {});
  return convert(Pointer, Context.VoidPtrTy, CK_BitCast);
}

Expr *MarkBuilder::null() {
  return convert(number(0), Context.VoidPtrTy, CK_NullToPointer);
}

template <class Number> Expr *MarkBuilder::number(Number Value) {
  const llvm::APInt Bits(Context.getIntWidth(Context.LongTy),
                         static_cast<uint64_t>(Value), /*isSigned=*/true);
  return IntegerLiteral::Create(Context, Bits, Context.LongTy, Location);
}

OpaqueValueExpr *MarkBuilder::bind(Expr *E) {
  return new (Context) OpaqueValueExpr(
      Location, E->getType(), E->getValueKind(), E->getObjectKind(), E);
}

} // namespace numatype
