#include "ast/NumaTypes.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/TypeLoc.h"
#include "clang/Basic/SourceManager.h"

namespace numatype {
using namespace clang;

static bool isAnnotated(const Decl &D, StringRef Annotation) {
  return llvm::any_of(
      D.getMostRecentDecl()->specific_attrs<AnnotateAttr>(),
      [&](const AnnotateAttr *A) { return A->getAnnotation() == Annotation; });
}

/// Other libraries may have a `numa` too, so the name is only a quick test.
bool isNumaTemplate(const ClassTemplateDecl &Template) {
  return isNamed(Template, {"numa"}) &&
         isAnnotated(*Template.getTemplatedDecl(), "numatype::numa");
}

std::optional<NumaType> asNuma(const CXXRecordDecl *Class) {
  const auto *Numa = dyn_cast_or_null<ClassTemplateSpecializationDecl>(Class);
  if (!Numa || Numa->isDependentType() ||
      !isNumaTemplate(*Numa->getSpecializedTemplate()))
    return std::nullopt;
  const TemplateArgumentList &Arguments = Numa->getTemplateArgs();
  return NumaType{Numa, Arguments[0].getAsType(),
                  static_cast<int>(Arguments[1].getAsIntegral().getExtValue())};
}

std::optional<NumaType> asNuma(QualType T) {
  return asNuma(T->getAsCXXRecordDecl());
}

std::optional<NumaType> numaBehind(QualType T) {
  const CXXRecordDecl *Class =
      T->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  std::optional<NumaType> Found = asNuma(Class);
  if (Found || !Class || !Class->hasDefinition())
    return Found;
  for (const CXXBaseSpecifier &Base : Class->bases())
    if (const std::optional<NumaType> InBase = numaBehind(Base.getType())) {
      if (Found)
        return std::nullopt;
      Found = InBase;
    }
  return Found;
}

bool NumaType::ownsNothing() const {
  const auto *Atomic = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
      Value->getAsCXXRecordDecl());
  if (Atomic && Atomic->isInStdNamespace() && isNamed(*Atomic, {"atomic"}))
    return Atomic->getTemplateArgs()[0].getAsType()->isPointerType();
  return Value->isPointerType();
}

std::optional<int> nodeOfAllocator(const CXXRecordDecl *Class) {
  const auto *Instance =
      dyn_cast_or_null<ClassTemplateSpecializationDecl>(Class);
  if (!Instance || !isNamed(*Instance, {"NumaAllocator"}) ||
      !Instance->getDeclContext()->isTranslationUnit())
    return std::nullopt;
  const ArrayRef<TemplateArgument> Arguments =
      Instance->getTemplateArgs().asArray();
  if (Arguments.front().getKind() != TemplateArgument::Type ||
      Arguments.back().getKind() != TemplateArgument::Integral)
    return std::nullopt;
  return static_cast<int>(Arguments.back().getAsIntegral().getExtValue());
}

const ClassTemplateDecl *globalNumaTemplate(ASTContext &Context) {
  return Context.getTranslationUnitDecl()
      ->lookup(&Context.Idents.get("numa"))
      .find_first<ClassTemplateDecl>();
}

SmallVector<NumaType> instantiatedNumas(ASTContext &Context) {
  SmallVector<NumaType> Numas;
  if (const ClassTemplateDecl *Template = globalNumaTemplate(Context))
    for (const CXXRecordDecl *Class : Template->specializations())
      if (const std::optional<NumaType> Numa = asNuma(Class->getDefinition()))
        Numas.push_back(*Numa);
  return Numas;
}

/// The annotation's text is kept with the type's spelling, not with the type.
static bool hasBorrowedAnnotation(TypeLoc Spelling) {
  for (; Spelling; Spelling = Spelling.getNextTypeLoc()) {
    if (auto Attributed = Spelling.getAs<AttributedTypeLoc>())
      if (const auto *Annotation = Attributed.getAttrAs<AnnotateTypeAttr>())
        if (Annotation->getAnnotation() == "numatype::borrowed")
          return true;
    if (const auto Alias = Spelling.getAs<TypedefTypeLoc>())
      if (const TypeSourceInfo *Aliased =
              Alias.getTypePtr()->getDecl()->getTypeSourceInfo())
        return hasBorrowedAnnotation(Aliased->getTypeLoc());
  }
  return false;
}

bool isBorrowed(const FieldDecl &Field) {
  const TypeSourceInfo *Spelling = Field.getTypeSourceInfo();
  return Spelling && hasBorrowedAnnotation(Spelling->getTypeLoc());
}

bool isMarkedPlaceable(const CXXRecordDecl &Class) {
  return isAnnotated(Class, "numatype::placeable");
}

bool isNamed(const NamedDecl &D, ArrayRef<StringRef> Names) {
  return D.getIdentifier() && llvm::is_contained(Names, D.getName());
}

static StringRef outermostNamespace(const Decl &D) {
  StringRef Name;
  for (const DeclContext *Around = D.getDeclContext(); Around;
       Around = Around->getParent())
    if (const auto *Namespace = dyn_cast<NamespaceDecl>(Around))
      Name = Namespace->getName();
  return Name;
}

bool isOurs(const NamedDecl *D, StringRef Name) {
  return D && isNamed(*D, Name) && outermostNamespace(*D) == "numatype";
}

static bool isScopeVariable(const Decl *D) {
  const auto *Variable = dyn_cast<VarDecl>(D);
  return Variable &&
         isOurs(Variable->getType().getNonReferenceType()->getAsCXXRecordDecl(),
                "scope");
}

bool opensScope(const Stmt &S) {
  const auto *Declarations = dyn_cast<DeclStmt>(S.stripLabelLikeStatements());
  return Declarations && llvm::any_of(Declarations->decls(), isScopeVariable);
}

bool isLibraryCode(const Decl &D) {
  const SourceManager &Sources = D.getASTContext().getSourceManager();
  return Sources.isInSystemHeader(D.getLocation()) ||
         outermostNamespace(D) == "numatype" ||
         asNuma(dyn_cast<CXXRecordDecl>(&D)) ||
         asNuma(dyn_cast<CXXRecordDecl>(D.getDeclContext()));
}

bool isStandardLibrary(const Decl &D) {
  return llvm::is_contained({"std", "__gnu_cxx", "__cxxabiv1"},
                            outermostNamespace(D));
}

static QualType firstTypeArgument(const TemplateArgumentList *Arguments) {
  return Arguments && Arguments->size() != 0 &&
                 (*Arguments)[0].getKind() == TemplateArgument::Type
             ? (*Arguments)[0].getAsType()
             : QualType();
}

/// The type that a standard function allocates storage for.
static QualType typeMadeBy(const FunctionDecl &Function) {
  if (isNamed(Function,
              {"make_unique", "make_unique_for_overwrite", "make_shared",
               "make_shared_for_overwrite", "allocate_shared"}))
    return firstTypeArgument(Function.getTemplateSpecializationArgs());
  const auto *Class =
      dyn_cast<ClassTemplateSpecializationDecl>(Function.getDeclContext());
  if (Class && isNamed(Function, {"allocate", "allocate_at_least"}) &&
      isNamed(*Class, {"allocator", "new_allocator", "__new_allocator"}))
    return firstTypeArgument(&Class->getTemplateArgs());
  return {};
}

QualType typeMadeOnNode(const FunctionDecl *Function) {
  return isOurs(Function, "make_on")
             ? firstTypeArgument(Function->getTemplateSpecializationArgs())
             : QualType();
}

std::optional<NumaType> numaMadeBy(const FunctionDecl &Function) {
  const QualType Made = typeMadeBy(Function);
  return Made.isNull() || !isStandardLibrary(Function) ? std::nullopt
                                                       : numaBehind(Made);
}

} // namespace numatype
