#include "audit/MemberTables.h"

#include "ast/Layout.h"
#include "audit/StdRows.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/RecordLayout.h"
#include "clang/AST/VTableBuilder.h"

namespace numatype {
using namespace clang;

/// Whether \p Test holds for \p Class or one of its bases, the library's aside.
static bool
inOwnHierarchy(const CXXRecordDecl &Class,
               llvm::function_ref<bool(const CXXRecordDecl &)> Test) {
  return !isImplementationClass(Class) &&
         (Test(Class) ||
          llvm::any_of(Class.bases(), [&](const CXXBaseSpecifier &Base) {
            return inOwnHierarchy(*laidOutClass(Base.getType()), Test);
          }));
}

static bool declaresAll(const CXXRecordDecl &Class, ArrayRef<StringRef> Names) {
  return llvm::all_of(Names, [&](StringRef Name) {
    const IdentifierInfo *Wanted = &Class.getASTContext().Idents.get(Name);
    return inOwnHierarchy(Class, [&](const CXXRecordDecl &Part) {
      return !Part.lookup(Wanted).empty();
    });
  });
}

/// Raw pointers and bytes say nothing of how many objects they hold.
static bool hasRawStorage(const CXXRecordDecl &Class) {
  return inOwnHierarchy(Class, [](const CXXRecordDecl &Part) {
    return llvm::any_of(Part.fields(), [](const FieldDecl *Field) {
      const QualType T = Field->getType();
      const Type *Element = bareElement(T);
      if (const CXXRecordDecl *Inner = definedClass(*Element))
        return Inner->isUnion() || hasRawStorage(*Inner);
      return Element->isObjectPointerType() ||
             (T->isArrayType() &&
              (Element->isCharType() || Element->isStdByteType()));
    });
  });
}

/// By names alone. The template `offer_accessors` has the last word.
static unsigned accessorFlagsOf(const CXXRecordDecl &Class) {
  if (Class.isEmpty() || Class.isUnion())
    return 0;
  if (declaresAll(Class, {"numatype_for_each_part"}))
    return auditing::has_accessors | auditing::hides_elements;
  const bool IsRange = declaresAll(Class, {"begin", "end"});
  if (!IsRange && !declaresAll(Class, {"has_value", "value_type"}))
    return declaresAll(Class, {"get", "element_type"}) ? auditing::has_accessors
                                                       : 0U;
  unsigned Flags = auditing::has_accessors;
  if (IsRange && declaresAll(Class, {"allocator_type"}))
    Flags |= auditing::is_container;
  if (hasRawStorage(Class))
    Flags |= auditing::hides_elements;
  return Flags;
}

/// Clang prints NUMATYPE_BORROWED with the type, though without its text.
static bool hasBorrowedArgument(const FieldDecl &Field) {
  return isa_and_nonnull<ClassTemplateSpecializationDecl>(
             definedClass(*bareElement(Field.getType()))) &&
         StringRef(Field.getType().getAsString()).contains("annotate_type");
}

static row_kind kindOfField(const FieldDecl &Field) {
  const RecordDecl &Parent = *Field.getParent();
  if (Parent.isUnion() && !llvm::hasSingleElement(Parent.fields()))
    return row_kind::union_member;
  if (isReservedName(Field.getName()) && isLibraryCode(Field) &&
      Field.getType()->isPointerType())
    return row_kind::library_internals;
  return hasBorrowedArgument(Field) ? row_kind::member_of_borrowed
                                    : row_kind::member;
}

bool MemberTables::mayOwn(QualType T) {
  const QualType Element =
      QualType(bareElement(T), 0).getAtomicUnqualifiedType();
  if (!laidOutClass(Element))
    return Element->isObjectPointerType();
  const MemberTable &Table = of(Element);
  return !Table.Rows.empty() || (Table.Flags & auditing::has_accessors);
}

void MemberTables::addBases(const CXXRecordDecl &Class, MemberTable &Table) {
  for (const CXXBaseSpecifier &Base : Class.bases()) {
    if (!mayOwn(Base.getType()))
      continue;
    const CXXRecordDecl *Part = laidOutClass(Base.getType());
    const CharUnits Offset =
        Base.isVirtual()
            ? -cast<ItaniumVTableContext>(Context.getVTableContext())
                   ->getVirtualBaseOffsetOffset(&Class, Part)
            : Context.getASTRecordLayout(&Class).getBaseClassOffset(Part);
    Table.Rows.push_back(
        {Base.isVirtual() ? row_kind::virtual_base : row_kind::base,
         Offset.getQuantity(), Base.getType()});
  }
}

void MemberTables::addFields(const CXXRecordDecl &Class, MemberTable &Table) {
  for (const FieldDecl *Field : Class.fields()) {
    if (!mayOwn(Field->getType()) || isBorrowed(*Field))
      continue;
    const row_kind Kind = kindOfField(*Field);
    const bool IsFollowed =
        Kind == row_kind::member || Kind == row_kind::member_of_borrowed;
    Table.Rows.push_back({Kind,
                          offsetOf(*Field),
                          IsFollowed ? Field->getType() : QualType(),
                          {},
                          Field->getName()});
  }
}

MemberTable MemberTables::tableOf(const CXXRecordDecl &Class) {
  if (isImplementationClass(Class))
    return stdTableOf(Class);
  MemberTable Table;
  if (const std::optional<NumaType> Numa = asNuma(&Class)) {
    Table.Flags = auditing::is_wrapper;
    Table.Node = Numa->Node;
    if (!Numa->ownsNothing())
      Table.Rows.push_back({row_kind::member, 0, Numa->Value});
    return Table;
  }
  Table.Flags = accessorFlagsOf(Class);
  addBases(Class, Table);
  addFields(Class, Table);
  return Table;
}

const MemberTable &MemberTables::of(QualType T) {
  const Type *Key = T.getCanonicalType().getTypePtr();
  if (const auto Found = Known.find(Key); Found != Known.end())
    return Found->second;

  MemberTable Table;
  if (const CXXRecordDecl *Class = laidOutClass(T)) {
    Table = tableOf(*Class);
    if (Class->isDynamicClass())
      Table.Flags |= auditing::has_vtable;
    if (Class->hasNonTrivialDestructor())
      Table.Flags |= auditing::has_array_cookie;
    if (const std::optional<NumaType> Numa = numaBehind(T))
      Table.BlockNode = Numa->Node;
  } else {
    Table.Flags = auditing::is_wrapper;
    Table.Rows.push_back({row_kind::member, 0, T});
  }
  llvm::erase_if(Table.Rows, [&](const MemberRow &Row) {
    return (Row.Kind == row_kind::member ||
            Row.Kind == row_kind::alternative) &&
           !mayOwn(Row.Type);
  });
  return Known[Key] = std::move(Table);
}

} // namespace numatype
