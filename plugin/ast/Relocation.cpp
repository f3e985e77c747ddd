#include "ast/Relocation.h"

#include "ast/Layout.h"
#include "ast/StdBuffers.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/RecordLayout.h"
#include "llvm/ADT/SetVector.h"

namespace numatype {
using namespace clang;

using TypeSet = llvm::SmallSetVector<const Type *, 16>;

/// \p T without sugar, qualifiers or array bounds.
static const Type *bareElement(QualType T) {
  return T.getCanonicalType()->getBaseElementTypeUnsafe();
}

static const CXXRecordDecl *definedClass(const Type &T) {
  const CXXRecordDecl *Class = T.getAsCXXRecordDecl();
  return Class ? Class->getDefinition() : nullptr;
}

SmallVector<Subobject> directSubobjects(const CXXRecordDecl &Class) {
  const ASTRecordLayout &Layout =
      Class.getASTContext().getASTRecordLayout(&Class);
  SmallVector<Subobject> All;
  for (const CXXBaseSpecifier &Base : Class.bases())
    if (!Base.isVirtual())
      All.push_back(
          {Base.getType(),
           Layout.getBaseClassOffset(Base.getType()->getAsCXXRecordDecl())
               .getQuantity()});
  for (const FieldDecl *Field : Class.fields())
    All.push_back({Field->getType(), offsetOf(*Field)});
  return All;
}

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

bool isRelocatable(QualType T) {
  const CXXRecordDecl *Class = definedClass(*bareElement(T));
  if (!Class || asStdBuffer(Class) ||
      asStdInstance(Class, {"allocator", "shared_ptr", "weak_ptr"}))
    return true;
  if (const auto *Pointer = asStdInstance(Class, {"unique_ptr"}))
    return isRelocatable(Pointer->getTemplateArgs()[1].getAsType());
  if (const QualType Value = optionalValue(Class); !Value.isNull())
    return isRelocatable(Value);
  // A numa<> is tracked by its address.
  if (asNuma(Class) || Class->getNumVBases() != 0 ||
      (Class->isUnion() && !Class->isTriviallyCopyable()))
    return false;
  // libstdc++ spells out a tuple's move.
  return (movesMemberwise(*Class) || asStdInstance(Class, {"_Tuple_impl"})) &&
         llvm::all_of(directSubobjects(*Class), [](const Subobject &Part) {
           return isRelocatable(Part.Type);
         });
}

static void addTypesAmong(ArrayRef<TemplateArgument> Arguments, TypeSet &All) {
  for (const TemplateArgument &Argument : Arguments)
    if (Argument.getKind() == TemplateArgument::Type)
      All.insert(bareElement(Argument.getAsType()));
    else if (Argument.getKind() == TemplateArgument::Pack)
      addTypesAmong(Argument.pack_elements(), All);
}

/// Adds the types of all that those in \p All are made of, or hold. A standard
/// class that is no mere view keeps its own pointers to itself.
static void addHeldTypes(TypeSet &All) {
  for (size_t Next = 0; Next < All.size(); ++Next) {
    const CXXRecordDecl *Class = definedClass(*All[Next]);
    if (!Class)
      continue;
    if (!isStandardLibrary(*Class) ||
        (Class->isTriviallyCopyable() && movesMemberwise(*Class)))
      for (const Subobject &Part : directSubobjects(*Class))
        All.insert(bareElement(Part.Type));
    else if (const auto *I = dyn_cast<ClassTemplateSpecializationDecl>(Class))
      addTypesAmong(I->getTemplateArgs().asArray(), All);
  }
}

static bool mayPointIntoItsBuffers(QualType T) {
  TypeSet Held, InBuffers;
  Held.insert(bareElement(T));
  addHeldTypes(Held);
  for (const Type *Part : Held)
    if (const std::optional<StdBuffer> Buffer =
            asStdBuffer(definedClass(*Part)))
      InBuffers.insert(bareElement(Buffer->Element));
  addHeldTypes(InBuffers);
  return !InBuffers.empty() && llvm::any_of(Held, [&](const Type *Part) {
    if (!Part->isPointerType() && !Part->isReferenceType())
      return false;
    const Type *Target = bareElement(Part->getPointeeType());
    return Target->isVoidType() || Target->isCharType() ||
           Target->isStdByteType() || InBuffers.contains(Target);
  });
}

bool canRehomeMembers(QualType T) {
  const CXXRecordDecl *Class = definedClass(*T);
  if (!Class || Class->isUnion() || asNuma(Class))
    return false;
  if (isRelocatable(T))
    return true;
  // A stream, say, points into its string.
  const bool IsOpaque =
      isStandardLibrary(*Class) &&
      !asStdInstance(Class,
                     {"array", "optional", "pair", "tuple", "_Tuple_impl",
                      "_Head_base", "__tuple_impl", "__tuple_leaf"});
  return !IsOpaque && !mayPointIntoItsBuffers(T);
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
    } else {
      // With code of its own, a class may own through any pointer.
      const bool IsPlain = movesMemberwise(*Class);
      for (const Subobject &Part : directSubobjects(*Class)) {
        if (!IsPlain && holdsPointers(Part.Type) && !ownsMemory(Part.Type))
          return false;
        Owners.insert(bareElement(Part.Type));
      }
      if (!canRehomeMembers(Owner))
        return false;
    }
  }
  return true;
}

} // namespace numatype
