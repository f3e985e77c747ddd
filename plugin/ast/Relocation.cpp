#include "ast/Relocation.h"

#include "ast/Layout.h"
#include "ast/SelfPointers.h"
#include "ast/StdBuffers.h"

namespace numatype {
using namespace clang;

/// Whether the class itself adds nothing to a move, and does not forbid one.
static bool movesMemberwise(const CXXRecordDecl &Class) {
  const CXXDestructorDecl *Destructor = Class.getDestructor();
  if (Destructor && Destructor->isUserProvided())
    return false;
  const bool HasMove = Class.hasUserDeclaredMoveConstructor();
  if (!HasMove && !Class.hasUserDeclaredCopyConstructor())
    return !Class.hasUserDeclaredMoveAssignment();
  return llvm::none_of(Class.ctors(), [&](const CXXConstructorDecl *C) {
    return (HasMove ? C->isMoveConstructor() : C->isCopyConstructor()) &&
           (C->isUserProvided() || C->isDeleted());
  });
}

/// A deleter may choose another kind, such as an offset from its own address.
static bool holdsRawPointer(const CXXRecordDecl &UniquePtr) {
  const auto *Alias =
      UniquePtr.lookup(&UniquePtr.getASTContext().Idents.get("pointer"))
          .find_first<TypedefNameDecl>();
  return Alias && Alias->getUnderlyingType()->isPointerType();
}

static bool movesAsBytes(QualType T) {
  const QualType Element(bareElement(T), 0);
  const CXXRecordDecl *Class = definedClass(*Element);
  if (!Class || asStdBuffer(Class) ||
      asStdInstance(Class, {"allocator", "shared_ptr", "weak_ptr"}))
    return true;
  if (const auto *Pointer = asStdInstance(Class, {"unique_ptr"})) {
    const QualType Deleter = Pointer->getTemplateArgs()[1].getAsType();
    return holdsRawPointer(*Pointer) && !Deleter.isDestructedType() &&
           movesAsBytes(Deleter);
  }
  if (const QualType Value = optionalValue(Class); !Value.isNull())
    return movesAsBytes(Value);
  // A numa<> is tracked by its address.
  if (asNuma(Class) || Class->getNumVBases() != 0 ||
      (Class->isUnion() && !Class->isTriviallyCopyable()))
    return false;
  // libstdc++ spells out a tuple's move.
  return (movesMemberwise(*Class) || asStdInstance(Class, {"_Tuple_impl"})) &&
         llvm::all_of(
             subobjectsOf(Class->getASTContext(), Element),
             [](const Subobject &Part) { return movesAsBytes(Part.Type); });
}

bool isRelocatable(QualType T) {
  return movesAsBytes(T) && !mayPointIntoItself(T);
}

static bool isImmovable(const CXXRecordDecl &Class) {
  return Class.hasUserDeclaredCopyConstructor() &&
         llvm::all_of(Class.ctors(), [](const CXXConstructorDecl *C) {
           return !C->isCopyOrMoveConstructor() || C->isDeleted();
         });
}

/// An element with a mutex, an atomic or a thread may be in use while the
/// vector around it is moved.
static bool mayBeInUse(QualType T) {
  const QualType Element(bareElement(T), 0);
  const CXXRecordDecl *Class = definedClass(*Element);
  if (!Class || movesAsBytes(Element))
    return false;
  return isImmovable(*Class) ||
         (isStandardLibrary(*Class) && isNamed(*Class, {"thread"})) ||
         llvm::any_of(
             subobjectsOf(Class->getASTContext(), Element),
             [](const Subobject &Part) { return mayBeInUse(Part.Type); });
}

bool canRehomeMembers(QualType T) {
  const CXXRecordDecl *Class = definedClass(*T);
  if (!Class || Class->isUnion() || asNuma(Class) ||
      mayPointIntoItsBuffers(T) || mayBeInUse(T))
    return false;
  // Any other standard class may point into its string, as a stream does.
  return !isStandardLibrary(*Class) || movesAsBytes(T) ||
         asStdInstance(Class, {"array", "pair", "tuple", "_Tuple_impl",
                               "_Head_base", "__tuple_impl", "__tuple_leaf"});
}

/// With code of its own, a class may own through any pointer.
static bool mayOwnThroughPointer(QualType T) {
  const CXXRecordDecl &Class = *definedClass(*T);
  return !movesMemberwise(Class) &&
         llvm::any_of(
             subobjectsOf(Class.getASTContext(), T), [](const Subobject &Part) {
               return holdsPointers(Part.Type) && !ownsMemory(Part.Type);
             });
}

bool isRehomedWhole(QualType T) {
  TypeSet Owners;
  Owners.insert(bareElement(T));
  for (size_t Next = 0; Next < Owners.size(); ++Next) {
    const QualType Owner(Owners[Next], 0);
    const CXXRecordDecl *Class = definedClass(*Owner);
    if (!Class || !holdsPointers(Owner) || !ownsMemory(Owner))
      continue;
    if (const std::optional<StdBuffer> Buffer = asStdBuffer(Class)) {
      if (!isRelocatable(Buffer->Element))
        return false;
      Owners.insert(bareElement(Buffer->Element));
    } else if (const QualType Value = optionalValue(Class); !Value.isNull()) {
      Owners.insert(bareElement(Value));
    } else if (!canRehomeMembers(Owner) || mayOwnThroughPointer(Owner)) {
      return false;
    } else {
      for (const Subobject &Part : subobjectsOf(Class->getASTContext(), Owner))
        Owners.insert(bareElement(Part.Type));
    }
  }
  return true;
}

} // namespace numatype
