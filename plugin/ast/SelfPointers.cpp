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
  // What these own never moves with them.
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

/// \p All, and the types of all that they are made of, or contain.
static TypeSet withHeldTypes(TypeSet All) {
  for (size_t Next = 0; Next < All.size(); ++Next)
    if (const CXXRecordDecl *Class = definedClass(*All[Next]))
      addTypesHeldBy(*Class, All);
  return All;
}

/// Also what they own through a pointer, as a parser does its tree of views.
/// Nothing shared counts, or a request could point wherever its connection can.
static TypeSet withOwnedTypes(TypeSet All) {
  for (size_t Next = 0; Next < All.size(); ++Next) {
    const CXXRecordDecl *Class = definedClass(*All[Next]);
    if (!Class)
      continue;
    addTypesHeldBy(*Class, All);
    // Another library's container shows its elements only as its arguments.
    if (const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(Class);
        Instance &&
        (!isStandardLibrary(*Class) || asStdInstance(Class, {"unique_ptr"})))
      addTypesAmong(Instance->getTemplateArgs().asArray(), All);
  }
  return All;
}

static TypeSet typesIn(ArrayRef<QualType> Types) {
  TypeSet All;
  for (const QualType T : Types)
    All.insert(bareElement(T));
  return withHeldTypes(std::move(All));
}

static TypeSet typesInBuffersOf(const TypeSet &Held) {
  TypeSet Elements;
  for (const Type *Part : Held)
    if (const std::optional<StdBuffer> Buffer =
            asStdBuffer(definedClass(*Part)))
      Elements.insert(bareElement(Buffer->Element));
  return withHeldTypes(std::move(Elements));
}

static bool isByte(const Type *T) {
  return T->isCharType() || T->isStdByteType();
}

static bool isUntyped(const Type *T) { return T->isVoidType() || isByte(T); }

/// Whether \p Holders have a pointer or reference to a type that \p Matches.
static bool anyPointee(const TypeSet &Holders,
                       llvm::function_ref<bool(QualType)> Matches) {
  return llvm::any_of(withOwnedTypes(Holders), [&](const Type *T) {
    return (T->isPointerType() || T->isReferenceType()) &&
           Matches(T->getPointeeType().getCanonicalType());
  });
}

static bool mayPointAt(const TypeSet &Holders, const TypeSet &Targets) {
  const bool HasBytes = llvm::any_of(Targets, isByte);
  return anyPointee(Holders, [&](QualType Pointee) {
    const Type *Target = bareElement(Pointee);
    return isUntyped(Target) ? HasBytes : Targets.contains(Target);
  });
}

/// Any buffer may serve as raw storage, but `const char *` is taken for text.
static bool isRawStorage(QualType Pointee) {
  const Type *Target = bareElement(Pointee);
  const bool IsText = Pointee.isConstQualified() &&
                      (Target->isSpecificBuiltinType(BuiltinType::Char_S) ||
                       Target->isSpecificBuiltinType(BuiltinType::Char_U));
  return isUntyped(Target) && !IsText;
}

bool mayPointIntoBuffersOf(ArrayRef<QualType> Holders,
                           ArrayRef<QualType> Owners) {
  const TypeSet InBuffers = typesInBuffersOf(typesIn(Owners));
  if (InBuffers.empty())
    return false;
  const TypeSet Held = typesIn(Holders);
  return mayPointAt(Held, InBuffers) || anyPointee(Held, isRawStorage);
}

/// `async_write(socket, buffer(v), [v = std::move(v)](...) {})` captures `v`
/// for the sake of a pointer that is kept elsewhere.
static bool isLambdaWithBuffers(const Type *T) {
  const CXXRecordDecl *Class = definedClass(*T);
  return Class && Class->isLambda() &&
         !typesInBuffersOf(typesIn(QualType(T, 0))).empty();
}

bool mayPointIntoItsBuffers(QualType T) {
  return mayPointIntoBuffersOf(T, T) ||
         llvm::any_of(typesIn(T), isLambdaWithBuffers);
}

bool mayPointIntoItself(QualType T) {
  const TypeSet Held = typesIn(T);
  return mayPointAt(Held, Held) || mayPointIntoItsBuffers(T);
}

} // namespace numatype
