#include "ast/Signatures.h"

#include "ast/Handles.h"
#include "ast/Layout.h"
#include "numatype/abi.hpp"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"

namespace numatype {
using namespace clang;

static bool canReceiveMemory(QualType Parameter) {
  if (!Parameter->isPointerType() && !Parameter->isReferenceType())
    return holdsPointers(Parameter);
  const QualType Target = Parameter->getPointeeType();
  return !Target.isConstQualified() &&
         (Target->isVoidType() || Target->isFunctionType() ||
          holdsPointers(Target));
}

bool canHandMemoryBack(const FunctionType &Signature) {
  const auto *Prototype = dyn_cast<FunctionProtoType>(&Signature);
  return !Prototype || holdsPointers(Prototype->getReturnType()) ||
         llvm::any_of(Prototype->param_types(), canReceiveMemory);
}

/// Whether \p T only looks at memory, as a `const char *` or a string view
/// does.
static bool isView(QualType T) {
  if (T->isPointerType() || T->isReferenceType())
    return T->getPointeeType().isConstQualified();
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition() || T.isDestructedType() ||
      Class->getNumBases() != 0)
    return false;
  return llvm::all_of(Class->fields(), [](const FieldDecl *Field) {
    return isView(Field->getType()) || !holdsPointers(Field->getType());
  });
}

bool mayPassResultOut(const FunctionType &Signature) {
  const auto *Prototype = dyn_cast<FunctionProtoType>(&Signature);
  if (!Prototype)
    return true;
  const auto IsOutput = [](QualType Parameter) {
    const QualType Target = Parameter->getPointeeType();
    return canReceiveMemory(Parameter) &&
           !isView(Target.isNull() ? Parameter : Target);
  };
  const QualType Result = Prototype->getReturnType();
  return (holdsPointers(Result) && !Result->isReferenceType() &&
          !isView(Result)) ||
         llvm::any_of(Prototype->param_types(), IsOutput);
}

std::optional<unsigned> constHandleGrownBy(const FunctionType &Signature) {
  return mayPassResultOut(Signature) ? std::nullopt : soleHandleOf(Signature);
}

bool isAllocationFunction(const FunctionDecl &Function) {
  const OverloadedOperatorKind Operator = Function.getOverloadedOperator();
  if (Operator == OO_New || Operator == OO_Array_New ||
      Function.hasAttr<RestrictAttr>() || Function.hasAttr<AllocSizeAttr>())
    return true;
  if (!Function.getIdentifier())
    return false;
  // Those of the C library that its headers do not always mark.
  static constexpr StringRef Unmarked[] = {"operator_new",
                                           "malloc",
                                           "calloc",
                                           "realloc",
                                           "reallocarray",
                                           "aligned_alloc",
                                           "memalign",
                                           "posix_memalign",
                                           "strdup",
                                           "strndup",
                                           "wcsdup",
                                           "asprintf",
                                           "vasprintf",
                                           "realpath",
                                           "getcwd",
                                           "get_current_dir_name",
                                           "__asprintf_chk",
                                           "__vasprintf_chk",
                                           "tsearch",
                                           "hcreate_r",
                                           "glob"};
  StringRef Name = Function.getName();
  Name.consume_front("__builtin_");
  return llvm::is_contained(Unmarked, Name);
}

/// The runtime gives the new mapping, or thread, the caller's node.
static bool passesNodeOn(const FunctionDecl &Function) {
  return Function.isExternC() &&
         isNamed(Function, {"mmap", "mmap64", "mremap", "pthread_create"});
}

/// The C and C++ libraries promise this only where they need no memory.
static bool isStandardAndNothrow(const FunctionDecl &Function) {
  const auto *Prototype = Function.getType()->getAs<FunctionProtoType>();
  return Prototype &&
         !isUnresolvedExceptionSpec(Prototype->getExceptionSpecType()) &&
         Prototype->isNothrow() &&
         (isStandardLibrary(Function) ||
          (Function.isExternC() &&
           Function.getASTContext().getSourceManager().isInExternCSystemHeader(
               Function.getLocation())));
}

bool declarationMayAllocate(const FunctionDecl &Function) {
  if (isAllocationFunction(Function) || passesNodeOn(Function))
    return true;
  if (Function.isTrivial() || Function.isNoReturn() ||
      Function.getBuiltinID() || Function.hasAttr<ConstAttr>() ||
      Function.hasAttr<PureAttr>() || isStandardAndNothrow(Function))
    return false;
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Function))
    if (Method->isInstance() &&
        (!Method->isConst() || hasMutablePointers(*Method->getParent()) ||
         (!Method->isVirtual() &&
          isHandle(Method->getFunctionObjectParameterType()))))
      return true;
  const auto &Signature = *Function.getType()->castAs<FunctionType>();
  return canHandMemoryBack(Signature) ||
         (!Function.isCXXInstanceMember() && constHandleGrownBy(Signature));
}

bool isExemptFromOwners(const FunctionDecl &Function) {
  // Freeing needs no owner: the address says where a block came from.
  const OverloadedOperatorKind Operator = Function.getOverloadedOperator();
  if (isa<CXXDestructorDecl>(Function) || Operator == OO_Delete ||
      Operator == OO_Array_Delete ||
      Function.isReservedGlobalPlacementOperator())
    return true;
  // The library's functions that never return only throw or abort.
  if (Function.isNoReturn() && isStandardLibrary(Function))
    return true;
  // These change the current node, which a guard would undo at once.
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Function))
    return isOurs(Method->getParent(), "scope");
  if (isOurs(&Function, "join_node"))
    return true;
  return Function.getIdentifier() &&
         Function.getName().starts_with(detail::abi_prefix);
}

} // namespace numatype
