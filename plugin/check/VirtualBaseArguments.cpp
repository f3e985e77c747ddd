// The most derived class initialises the virtual bases, and that is numa<T,k>.
// Whatever T's constructor says of them would be dropped without a word.

#include "ast/NumaTypes.h"
#include "ast/Operands.h"
#include "check/Checks.h"

#include "clang/AST/ExprCXX.h"

namespace numatype {
using namespace clang;

static const CXXConstructorDecl *constructorCalledBy(const Expr *E) {
  Expr &Bare = *const_cast<Expr *>(E)->IgnoreImplicit();
  return dyn_cast_or_null<CXXConstructorDecl>(calleeOf(Bare));
}

/// The definition that does the work of \p Constructor; for an `extern
/// template`, its pattern. Null if that is in another unit.
static const CXXConstructorDecl *
targetOf(const CXXConstructorDecl &Constructor) {
  const FunctionDecl *Definition = nullptr;
  if (!Constructor.isDefined(Definition))
    if (const FunctionDecl *Pattern =
            Constructor.getTemplateInstantiationPattern())
      Definition = Pattern->getDefinition();
  const auto *Found = cast_or_null<CXXConstructorDecl>(Definition);
  if (!Found || !Found->isDelegatingConstructor())
    return Found;
  const CXXConstructorDecl *Next = Found->getTargetConstructor();
  return Next ? targetOf(*Next) : Found;
}

/// Sees through a pattern's `Base<T>`, which names no class yet.
static bool initialises(const CXXCtorInitializer &Initialiser,
                        const CXXRecordDecl &Base) {
  const Type *Named = Initialiser.getBaseClass();
  if (!Named)
    return false;
  if (const CXXRecordDecl *Class = Named->getAsCXXRecordDecl())
    return declaresSameEntity(Class, &Base);
  const auto *Dependent = Named->getAs<TemplateSpecializationType>();
  const TemplateDecl *Template =
      Dependent ? Dependent->getTemplateName().getAsTemplateDecl() : nullptr;
  return !Template || Template->getDeclName() == Base.getDeclName();
}

static bool isDefaultInitialisation(const Expr &Initialiser) {
  const auto *Construct =
      dyn_cast<CXXConstructExpr>(Initialiser.IgnoreImplicit());
  return Construct && !Construct->requiresZeroInitialization() &&
         llvm::all_of(Construct->arguments(), [](const Expr *Argument) {
           return Argument->isDefaultArgument();
         });
}

enum class Initialisation { Default, Copy, Arguments, Unknown };

static Initialisation initialisationOf(const CXXRecordDecl &Base,
                                       const CXXConstructorDecl &By) {
  if (By.isDefaulted())
    return By.isCopyOrMoveConstructor() ? Initialisation::Copy
                                        : Initialisation::Default;
  const CXXConstructorDecl *Target = targetOf(By);
  if (!Target)
    return Initialisation::Unknown;
  for (const CXXCtorInitializer *Initialiser : Target->inits())
    if (initialises(*Initialiser, Base) &&
        !isDefaultInitialisation(*Initialiser->getInit()))
      return Initialisation::Arguments;
  return Initialisation::Default;
}

/// Whether every way to construct \p Base comes to the same.
static bool hasNothingToInitialise(const CXXRecordDecl &Base) {
  const auto HasFields = [](const CXXRecordDecl *Class) {
    return !Class->field_empty();
  };
  return !HasFields(&Base) &&
         Base.forallBases([&](auto *Class) { return !HasFields(Class); }) &&
         llvm::none_of(Base.ctors(), [](const CXXConstructorDecl *C) {
           return !C->isDefaulted() && C->getNumParams() != 0;
         });
}

/// The constructor of T that \p OfNuma runs.
static const CXXConstructorDecl *
constructorOfValue(const CXXConstructorDecl &OfNuma, QualType Value) {
  for (const CXXCtorInitializer *Initialiser : OfNuma.inits())
    if (Value->isRecordType() &&
        initialises(*Initialiser, *Value->getAsCXXRecordDecl()))
      return constructorCalledBy(Initialiser->getInit());
  return nullptr;
}

static void checkConstruction(const CheckContext &Check,
                              const CXXConstructExpr &Construct) {
  const std::optional<NumaType> Numa =
      asNuma(Construct.getConstructor()->getParent());
  if (!Numa || Numa->Decl->getNumVBases() == 0 ||
      Construct.getConstructionKind() != CXXConstructionKind::Complete)
    return;
  const CXXConstructorDecl *OfNuma = targetOf(*Construct.getConstructor());
  const CXXConstructorDecl *OfValue =
      OfNuma ? constructorOfValue(*OfNuma, Numa->Value) : nullptr;
  if (!OfValue)
    return;

  const Initialisation Done = OfNuma->isCopyOrMoveConstructor()
                                  ? Initialisation::Copy
                                  : Initialisation::Default;
  for (const CXXBaseSpecifier &Specifier : Numa->Decl->vbases()) {
    const CXXRecordDecl &Base = *Specifier.getType()->getAsCXXRecordDecl();
    const Initialisation Wanted = initialisationOf(Base, *OfValue);
    if (Wanted == Done || hasNothingToInitialise(Base))
      continue;
    const std::string Value = Check.Types.print(Numa->Value);
    if (Check.Messages.error(
            Construct.getExprLoc(),
            "numa<> " +
                Twine(Wanted == Initialisation::Unknown ? "may" : "would") +
                " not initialise the virtual base '" +
                Check.Types.print(Specifier.getType()) + "' as '" + Value +
                "' does; use numatype::make_on<" + Value + "> instead"))
      Check.Messages.note(OfValue->getLocation(),
                          "the constructor that it would override");
  }
}

void checkVirtualBaseArguments(const CheckContext &Check) {
  // Library code too: std::make_unique constructs on the user's behalf.
  for (Decl *Body : Check.Code.bodies())
    forEachNode(*Body, [&](Stmt &S) {
      if (const auto *Construct = dyn_cast<CXXConstructExpr>(&S))
        checkConstruction(Check, *Construct);
    });
}

} // namespace numatype
