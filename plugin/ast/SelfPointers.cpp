#include "ast/SelfPointers.h"

#include "ast/Layout.h"
#include "ast/StdBuffers.h"

namespace numatype {
using namespace clang;

static void addTypesAmong(ArrayRef<TemplateArgument> Arguments, TypeSet &All) {
  for (const TemplateArgument &Argument : Arguments)
    if (Argument.getKind() == TemplateArgument::Type)
      All.insert(bareElement(Argument.getAsType()));
    else if (Argument.getKind() == TemplateArgument::Pack)
      addTypesAmong(Argument.pack_elements(), All);
}

static void addTypesHeldBy(const CXXRecordDecl &Class, TypeSet &All) {
  // Otherwise a request could point wherever its connection can.
  if (asStdInstance(&Class, {"unique_ptr", "shared_ptr", "weak_ptr"}))
    return;
  // A container's own pointers do not count, unlike a view's.
  if (const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(&Class);
      Instance && isStandardLibrary(Class) && !Class.isTriviallyCopyable()) {
    addTypesAmong(Instance->getTemplateArgs().asArray(), All);
    return;
  }
  for (const CXXBaseSpecifier &Base : Class.bases())
    All.insert(bareElement(Base.getType()));
  for (const FieldDecl *Field : Class.fields())
    All.insert(bareElement(Field->getType()));
}

/// Adds the types of all that those in \p All are made of, or contain.
static void addHeldTypes(TypeSet &All) {
  for (size_t Next = 0; Next < All.size(); ++Next)
    if (const CXXRecordDecl *Class = definedClass(*All[Next]))
      addTypesHeldBy(*Class, All);
}

static TypeSet typesIn(QualType T) {
  TypeSet All;
  All.insert(bareElement(T));
  addHeldTypes(All);
  return All;
}

static bool isByte(const Type *T) {
  return T->isCharType() || T->isStdByteType();
}

static bool mayPointAt(const TypeSet &Pointers, const TypeSet &Targets) {
  const bool HasBytes = llvm::any_of(Targets, isByte);
  return llvm::any_of(Pointers, [&](const Type *Pointer) {
    if (!Pointer->isPointerType() && !Pointer->isReferenceType())
      return false;
    const Type *Target = bareElement(Pointer->getPointeeType());
    return Target->isVoidType() || isByte(Target) ? HasBytes
                                                  : Targets.contains(Target);
  });
}

bool mayPointIntoItself(QualType T) {
  const TypeSet Held = typesIn(T);
  return mayPointAt(Held, Held);
}

bool mayPointIntoItsBuffers(QualType T) {
  const TypeSet Held = typesIn(T);
  TypeSet InBuffers;
  for (const Type *Part : Held)
    if (const std::optional<StdBuffer> Buffer =
            asStdBuffer(definedClass(*Part)))
      InBuffers.insert(bareElement(Buffer->Element));
  addHeldTypes(InBuffers);
  return mayPointAt(Held, InBuffers);
}

} // namespace numatype
