#include "ast/Signatures.h"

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
  if (isAllocationFunction(Function))
    return true;
  if (Function.isTrivial() || Function.isNoReturn() ||
      Function.getBuiltinID() || Function.hasAttr<ConstAttr>() ||
      Function.hasAttr<PureAttr>() || isStandardAndNothrow(Function))
    return false;
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Function))
    if (Method->isInstance() &&
        (!Method->isConst() || hasMutablePointers(*Method->getParent())))
      return true;
  return canHandMemoryBack(*Function.getType()->castAs<FunctionType>());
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
  // A guard around a scope's constructor would undo it at once.
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Function))
    return isOurs(Method->getParent(), "scope");
  return Function.getIdentifier() &&
         Function.getName().starts_with(detail::abi_prefix);
}

} // namespace numatype
