#include "ast/OwnerArgument.h"

#include "ast/Handles.h"
#include "ast/Layout.h"
#include "ast/Signatures.h"
#include "ast/Unit.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/StmtCXX.h"

namespace numatype {
using namespace clang;

static bool hasMember(const CXXRecordDecl &Class, StringRef Name) {
  return Class.hasMemberName(&Class.getASTContext().Idents.get(Name));
}

/// libstdc++ runs a thread's function from an object on the heap. That is on
/// the node of any scope, which the thread is not to inherit.
static bool carriesThreadFunction(const CXXRecordDecl &Class) {
  const auto *Outer = dyn_cast<CXXRecordDecl>(Class.getDeclContext());
  return Outer && isStandardLibrary(*Outer) && isNamed(*Outer, {"thread"});
}

/// An allocator works for its caller, though a container that derives from one
/// does not. So does a class that cannot own anything, and a lambda, whose
/// captures answer for themselves.
static bool worksForCaller(const CXXRecordDecl &Class) {
  return Class.isEmpty() || Class.isLambda() || carriesThreadFunction(Class) ||
         (hasMember(Class, "allocate") && hasMember(Class, "deallocate") &&
          !hasMember(Class, "begin"));
}

/// With a body, a const method's writes are seen one by one. Without, the call
/// is the receiver's if no result could be misplaced by that.
static bool mayFillMutableMember(const CXXMethodDecl &Method) {
  return !definitionOf(Method) && !Method.isVirtual() &&
         (hasMutablePointers(*Method.getParent()) ||
          isHandle(Method.getFunctionObjectParameterType())) &&
         !mayPassResultOut(*Method.getType()->castAs<FunctionType>());
}

static std::optional<OwnerArgument> receiverArgument(const CXXMethodDecl &M) {
  const QualType Parameter = M.getFunctionObjectParameterReferenceType();
  const QualType Object = Parameter.getNonReferenceType();
  // A destructor only frees, and a free finds its node from the address.
  if (isa<CXXDestructorDecl>(M) || !Parameter->isReferenceType() ||
      (Object.isConstQualified() && !mayFillMutableMember(M)) ||
      worksForCaller(*M.getParent()))
    return std::nullopt;
  return OwnerArgument{0, Object};
}

static bool isStream(QualType T) {
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition())
    return false;
  return (Class->isInStdNamespace() && isNamed(*Class, {"ios_base"})) ||
         llvm::any_of(Class->bases(), [](const CXXBaseSpecifier &Base) {
           return isStream(Base.getType());
         });
}

/// The calling convention may spread any other over several arguments.
static bool takesOneRegister(QualType T) {
  return T->isPointerType() || T->isReferenceType() ||
         T->isIntegralOrEnumerationType() || T->isRealFloatingType();
}

/// A prebuilt function allocates for the first object that it may change:
/// `append(list, ...)`. A stream comes last, for `getline(in, line)`.
static std::optional<OwnerArgument> changedArgument(const FunctionDecl &F) {
  std::optional<OwnerArgument> Stream;
  for (const auto [Index, Parameter] : llvm::enumerate(F.parameters())) {
    if (!takesOneRegister(Parameter->getType()))
      break;
    const QualType Target = Parameter->getType()->getPointeeType();
    if (Target.isNull() || Target.isConstQualified() || !holdsPointers(Target))
      continue;
    const OwnerArgument Changed{static_cast<unsigned>(Index), Target};
    if (!isStream(Target))
      return Changed;
    if (!Stream)
      Stream = Changed;
  }
  return Stream;
}

/// `matches(text, pattern)` may fill a cache of the pattern's.
static std::optional<OwnerArgument> constHandleArgument(const FunctionDecl &F) {
  const std::optional<unsigned> Index =
      constHandleGrownBy(*F.getType()->castAs<FunctionType>());
  const auto IsSpread = [](const ParmVarDecl *Parameter) {
    return !takesOneRegister(Parameter->getType());
  };
  if (!Index || llvm::any_of(F.parameters().take_front(*Index), IsSpread))
    return std::nullopt;
  return OwnerArgument{*Index,
                       F.getParamDecl(*Index)->getType()->getPointeeType()};
}

/// By convention, a result of one of these types is made for the caller alone.
static bool isCallersResult(QualType T) {
  if (const CXXRecordDecl *Class = T->getAsCXXRecordDecl())
    return isStandardLibrary(*Class) &&
           isNamed(*Class, {"basic_string", "vector", "unique_ptr"});
  return T->isPointerType() && T->getPointeeType()->isAnyCharacterType() &&
         !T->getPointeeType().isConstQualified();
}

/// Whether a call to \p F may reach code that was built without the plugin.
static bool mayBePrebuilt(const FunctionDecl &F) {
  if (!definitionOf(F) ||
      F.getTemplateSpecializationKind() == TSK_ExplicitInstantiationDeclaration)
    return true;
  // Another unit, which sees only the declaration, must be able to find out.
  return !isStandardLibrary(F) && !F.isInlined() && F.isExternallyVisible() &&
         F.getTemplateSpecializationKind() != TSK_ImplicitInstantiation;
}

std::optional<OwnerArgument> ownerArgumentOf(const FunctionDecl &F) {
  if (F.isCXXInstanceMember())
    return receiverArgument(cast<CXXMethodDecl>(F));
  if (!mayBePrebuilt(F) || isCallersResult(F.getReturnType()))
    return std::nullopt;
  const std::optional<OwnerArgument> Changed = changedArgument(F);
  return Changed ? Changed : constHandleArgument(F);
}

bool worksForReceiver(const Decl &Body) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Body);
  return Method && Method->isInstance() && receiverArgument(*Method);
}

bool returnsMemoryToCaller(const FunctionDecl &F) {
  const QualType Result = F.getReturnType();
  return worksForReceiver(F) && !isStandardLibrary(F) &&
         !Result->isReferenceType() && holdsPointers(Result);
}

bool resultIsCallers(const Decl &Body) {
  return isa<FunctionDecl>(Body) &&
         returnsMemoryToCaller(cast<FunctionDecl>(Body)) &&
         !isa<CoroutineBodyStmt>(Body.getBody());
}

} // namespace numatype
