#include "ast/Layout.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/RecordLayout.h"

namespace numatype {
using namespace clang;

bool holdsPointers(QualType T) {
  const Type *Element = T->getBaseElementTypeUnsafe();
  if (const auto *Atomic = Element->getAs<AtomicType>())
    return holdsPointers(Atomic->getValueType());
  const CXXRecordDecl *Class = Element->getAsCXXRecordDecl();
  if (!Class)
    return Element->isPointerType() || Element->isReferenceType();
  // A class with a destructor may keep its pointers as integers or raw bytes.
  if (!Class->hasDefinition() || Class->isPolymorphic() ||
      Class->hasNonTrivialDestructor())
    return true;
  const auto Holds = [](const auto &Part) {
    return holdsPointers(Part.getType());
  };
  return llvm::any_of(llvm::make_pointee_range(Class->fields()), Holds) ||
         llvm::any_of(Class->bases(), Holds);
}

bool ownsMemory(QualType T) {
  return T.isDestructedType() && !T.isConstQualified();
}

static bool copiesShareMemory(ArrayRef<TemplateArgument> Arguments,
                              unsigned Depth);

static bool copiesShareMemory(QualType T, unsigned Depth) {
  const CXXRecordDecl *Class =
      T->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition() || !T.isDestructedType() ||
      isPointerLike(T))
    return holdsPointers(T);
  // A class may be an element of its own member.
  if (Depth == 0)
    return false;
  // A standard container's own pointers are never shared, unlike its elements'.
  if (const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(Class);
      Instance && isStandardLibrary(*Class))
    return isNamed(*Class, {"function"}) ||
           (!isNamed(*Class, {"allocator"}) &&
            copiesShareMemory(Instance->getTemplateArgs().asArray(),
                              Depth - 1));
  const auto Shares = [&](const auto &Part) {
    return copiesShareMemory(Part.getType(), Depth - 1);
  };
  return llvm::any_of(llvm::make_pointee_range(Class->fields()), Shares) ||
         llvm::any_of(Class->bases(), Shares);
}

static bool copiesShareMemory(ArrayRef<TemplateArgument> Arguments,
                              unsigned Depth) {
  return llvm::any_of(Arguments, [&](const TemplateArgument &Argument) {
    if (Argument.getKind() == TemplateArgument::Pack)
      return copiesShareMemory(Argument.pack_elements(), Depth);
    return Argument.getKind() == TemplateArgument::Type &&
           copiesShareMemory(Argument.getAsType(), Depth);
  });
}

bool copiesShareMemory(QualType T) { return copiesShareMemory(T, /*Depth=*/3); }

bool hasMutablePointers(const CXXRecordDecl &Class) {
  const auto InPart = [](const auto &Part) {
    const CXXRecordDecl *Inner =
        Part.getType()->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
    return Inner && hasMutablePointers(*Inner);
  };
  const auto InField = [&](const FieldDecl *Field) {
    return Field->isMutable() ? holdsPointers(Field->getType())
                              : InPart(*Field);
  };
  return Class.hasMutableFields() && (llvm::any_of(Class.fields(), InField) ||
                                      llvm::any_of(Class.bases(), InPart));
}

static bool isConstMethod(const NamedDecl *D) {
  const auto *Method =
      dyn_cast_or_null<CXXMethodDecl>(D->getUnderlyingDecl()->getAsFunction());
  return Method && Method->isConst();
}

bool isPointerLike(QualType T) {
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition())
    return T->isPointerType();
  if (const std::optional<NumaType> Numa = asNuma(Class))
    return isPointerLike(Numa->Value);
  const DeclContextLookupResult Arrows = Class->getDefinition()->lookup(
      Class->getASTContext().DeclarationNames.getCXXOperatorName(OO_Arrow));
  // A class that holds its value, as std::optional does, overloads on const.
  if (!Arrows.empty())
    return llvm::all_of(Arrows, isConstMethod);
  return llvm::any_of(Class->bases(), [](const CXXBaseSpecifier &Base) {
    return isPointerLike(Base.getType());
  });
}

int64_t offsetOf(const FieldDecl &Field) {
  const ASTContext &Context = Field.getASTContext();
  return Context
      .toCharUnitsFromBits(static_cast<int64_t>(Context.getFieldOffset(&Field)))
      .getQuantity();
}

const Type *bareElement(QualType T) {
  return T.getCanonicalType()->getBaseElementTypeUnsafe();
}

const CXXRecordDecl *definedClass(const Type &T) {
  const CXXRecordDecl *Class = T.getAsCXXRecordDecl();
  return Class ? Class->getDefinition() : nullptr;
}

SmallVector<Subobject> subobjectsOf(const ASTContext &Context, QualType T) {
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition() || Class->isUnion())
    return {};
  const ASTRecordLayout &Layout = Context.getASTRecordLayout(Class);
  SmallVector<Subobject> Parts;
  for (const CXXBaseSpecifier &Base : Class->bases())
    if (!Base.isVirtual())
      Parts.push_back(
          {Base.getType(),
           Layout.getBaseClassOffset(Base.getType()->getAsCXXRecordDecl())
               .getQuantity()});
  for (const FieldDecl *Field : Class->fields())
    Parts.push_back({Field->getType(), offsetOf(*Field)});
  return Parts;
}

std::optional<int64_t> firstPointerOffset(const ASTContext &Context,
                                          QualType T) {
  if (T->isObjectPointerType())
    return 0;
  for (const Subobject &Part : subobjectsOf(Context, T))
    if (const auto Offset = firstPointerOffset(Context, Part.Type))
      return Part.Offset + *Offset;
  return std::nullopt;
}

static int64_t sizeOf(const ASTContext &Context, QualType T) {
  return Context.getTypeSizeInChars(T).getQuantity();
}

static SmallVector<NumaPart, 2> partsInside(const ASTContext &Context,
                                            QualType T) {
  SmallVector<NumaPart, 2> Parts;
  for (const Subobject &Inner : subobjectsOf(Context, T))
    for (NumaPart Part : numaParts(Context, Inner.Type)) {
      Part.Offset += Inner.Offset;
      Parts.push_back(Part);
    }
  return Parts;
}

SmallVector<NumaPart, 2> numaParts(const ASTContext &Context, QualType T) {
  constexpr size_t MostParts = 256;
  const QualType Element = Context.getBaseElementType(T);
  if (!Element->isRecordType() || T->isIncompleteType() ||
      T->isVariablyModifiedType())
    return {};

  SmallVector<NumaPart, 2> Parts;
  if (const std::optional<NumaType> Numa = asNuma(Element))
    Parts.push_back({*Numa, 0, sizeOf(Context, T)});
  const SmallVector<NumaPart, 2> InEach = partsInside(Context, Element);
  for (int64_t Start = 0; !InEach.empty() && Start < sizeOf(Context, T) &&
                          Parts.size() < MostParts;
       Start += sizeOf(Context, Element))
    for (NumaPart Part : InEach) {
      Part.Offset += Start;
      Parts.push_back(Part);
    }
  return Parts;
}

int64_t ownOffset(const ASTContext &Context, QualType T) {
  int64_t Offset = 0;
  for (const NumaPart &Part : partsInside(Context, T))
    if (Part.Offset == Offset && Part.Size < sizeOf(Context, T))
      Offset += Part.Size;
  return Offset && Offset < sizeOf(Context, T) ? Offset : 0;
}

bool cannotTrackItself(const NumaType &Numa) {
  return Numa.Decl->hasDefinition() && Numa.Decl->hasTrivialDestructor() &&
         holdsPointers(Numa.Value) && !Numa.ownsNothing();
}

} // namespace numatype
