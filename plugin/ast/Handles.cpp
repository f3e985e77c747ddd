#include "ast/Handles.h"

#include "ast/Layout.h"
#include "ast/StdBuffers.h"

#include "clang/AST/DeclTemplate.h"

namespace numatype {
using namespace clang;

/// What a pointer, a `unique_ptr` or a `shared_ptr` leads to; otherwise null.
static QualType pointeeOf(QualType T) {
  if (const auto *Smart =
          asStdInstance(T->getAsCXXRecordDecl(), {"unique_ptr", "shared_ptr"}))
    return Smart->getTemplateArgs()[0].getAsType();
  return T->isPointerType() ? T->getPointeeType() : QualType();
}

static bool isOpaque(QualType T) {
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  // An instantiation may lack a definition only because nothing has needed one.
  return Class && !Class->hasDefinition() &&
         !isa<ClassTemplateSpecializationDecl>(Class);
}

static bool pointsToOpaque(const CXXRecordDecl &Class) {
  return llvm::any_of(Class.fields(), [](const FieldDecl *Field) {
    const QualType Target = pointeeOf(Field->getType());
    return !Target.isNull() && !Target.isConstQualified() && isOpaque(Target);
  });
}

bool isHandle(QualType T) {
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  if (!Class || isStandardLibrary(*Class))
    return false;
  return Class->hasDefinition()
             ? hasMutablePointers(*Class) || pointsToOpaque(*Class)
             : isOpaque(T);
}

std::optional<unsigned> soleHandleOf(const FunctionType &Signature) {
  const auto *Prototype = dyn_cast<FunctionProtoType>(&Signature);
  std::optional<unsigned> Found;
  for (unsigned I = 0; Prototype && I < Prototype->getNumParams(); ++I) {
    const QualType Target = Prototype->getParamType(I)->getPointeeType();
    // Of two, neither is the likelier, and most such functions only compare.
    if (!Target.isNull() && isHandle(Target) && std::exchange(Found, I))
      return std::nullopt;
  }
  return Found;
}

} // namespace numatype
