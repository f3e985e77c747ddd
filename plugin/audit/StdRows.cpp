#include "audit/StdRows.h"

#include "ast/Layout.h"
#include "retype/Closure.h"

#include "clang/AST/ASTContext.h"
#include "llvm/ADT/StringExtras.h"

namespace numatype {
using namespace clang;

bool isReservedName(StringRef Name) {
  return Name.size() > 1 && Name[0] == '_' &&
         (Name[1] == '_' || llvm::isUpper(Name[1]));
}

bool isImplementationClass(const CXXRecordDecl &Class) {
  const NamedDecl *Outermost = &Class;
  for (const DeclContext *Around = &Class; Around; Around = Around->getParent())
    if (isa<NamespaceDecl, RecordDecl>(Around))
      Outermost = cast<NamedDecl>(Around);
  return Outermost->getIdentifier() && (Outermost->getName() == "std" ||
                                        isReservedName(Outermost->getName()));
}

namespace {

using MaybeRows = std::optional<SmallVector<MemberRow, 2>>;
using MaybeField = std::optional<Subobject>;

/// Where two names are given, the first is libstdc++'s and the second libc++'s.
class StdLayout {
public:
  explicit StdLayout(const CXXRecordDecl &Class)
      : Class(Class), Context(Class.getASTContext()),
        Whole{typeOfClass(Class), 0} {}

  MaybeRows rows() const {
    if (isNamed(Class, {"vector"}))
      return vector();
    if (isNamed(Class, {"basic_string"}))
      return string();
    if (isNamed(Class, {"deque"}))
      return deque();
    if (isNamed(Class, {"list", "forward_list"}))
      return list();
    if (isNamed(Class, {"map", "multimap", "set", "multiset"}))
      return tree();
    if (isNamed(Class, {"unordered_map", "unordered_multimap", "unordered_set",
                        "unordered_multiset"}))
      return hashTable();
    if (isNamed(Class, {"unique_ptr", "shared_ptr"}))
      return smartPointer();
    if (isNamed(Class, {"optional", "variant"}))
      return alternatives();
    if (isNamed(Class, {"function", "move_only_function", "any"}))
      return one(row_kind::erased,
                 pointer({"_M_manager", "_M_manage", "__f_", "__h_"}));
    if (isNamed(Class, {"atomic"}))
      return atomic();
    return parts();
  }

  int storageNode() const {
    const QualType Allocator = memberType("allocator_type");
    return Allocator.isNull() ? Ordinary
                              : nodeOfAllocator(Allocator->getAsCXXRecordDecl())
                                    .value_or(Ordinary);
  }

private:
  /// The fields with these names, outermost first. The user's classes and the
  /// fields that match are not looked into.
  SmallVector<Subobject> fields(Subobject In, ArrayRef<StringRef> Names) const {
    SmallVector<Subobject> Found, Queue{In};
    for (size_t Next = 0; Next < Queue.size(); ++Next) {
      const int64_t Start = Queue[Next].Offset;
      const QualType Type = Queue[Next].Type;
      const CXXRecordDecl *Part = laidOutClass(Type);
      if (!Part || !isImplementationClass(*Part))
        continue;
      // A base's fields are as near as the class's own.
      for (const Subobject &Base : subobjectsOf(Context, Type))
        if (isBaseOf(*Part, Base.Type))
          Queue.insert(&Queue[Next] + 1, {Base.Type, Start + Base.Offset});
      for (const FieldDecl *Field : Part->fields())
        (isNamed(*Field, Names) ? Found : Queue)
            .push_back({Field->getType(), Start + offsetOf(*Field)});
    }
    return Found;
  }

  static bool isBaseOf(const CXXRecordDecl &Derived, QualType T) {
    return llvm::any_of(Derived.bases(), [&](const CXXBaseSpecifier &Base) {
      return Base.getType() == T;
    });
  }

  MaybeField field(ArrayRef<StringRef> Names) const {
    return field(Whole, Names);
  }

  MaybeField field(MaybeField In, ArrayRef<StringRef> Names) const {
    const auto Found = In ? fields(*In, Names) : SmallVector<Subobject>();
    return Found.empty() ? MaybeField() : Found.front();
  }

  /// An allocator's fancy pointer is no match.
  MaybeField pointer(ArrayRef<StringRef> Names) const {
    MaybeField Found = field(Names);
    while (Found && !Found->Type->isPointerType())
      Found = field(Found, Names);
    return Found;
  }

  static bool isAfter(MaybeField First, int64_t Distance, MaybeField Second) {
    return First && Second && Second->Offset == First->Offset + Distance;
  }

  QualType memberType(StringRef Name) const {
    const auto *Alias =
        Class.lookup(&Context.Idents.get(Name)).find_first<TypedefNameDecl>();
    return Alias ? Alias->getUnderlyingType() : QualType();
  }

  SmallVector<QualType> typeArguments() const {
    const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(&Class);
    if (!Instance)
      return {};
    ArrayRef<TemplateArgument> All = Instance->getTemplateArgs().asArray();
    if (All.front().getKind() == TemplateArgument::Pack)
      All = All.front().pack_elements();
    SmallVector<QualType> Types;
    for (const TemplateArgument &Argument : All)
      if (Argument.getKind() == TemplateArgument::Type)
        Types.push_back(Argument.getAsType());
    return Types;
  }

  static MaybeRows one(row_kind Kind, MaybeField At, QualType Type = {},
                       SmallVector<int64_t, 3> Numbers = {}) {
    if (!At)
      return std::nullopt;
    return {{MemberRow{Kind, At->Offset, Type, std::move(Numbers)}}};
  }

  MaybeRows elements(row_kind Kind, MaybeField At,
                     SmallVector<int64_t, 3> Numbers = {}) const {
    const QualType Element = memberType("value_type");
    return Element.isNull() ? std::nullopt
                            : one(Kind, At, Element, std::move(Numbers));
  }

  MaybeRows vector() const {
    const MaybeField Begin = pointer({"_M_start", "__begin_"});
    if (isAfter(Begin, 8, pointer({"_M_finish", "__end_"})))
      return elements(row_kind::vector, Begin);
    if (typeArguments().empty() || !typeArguments().front()->isBooleanType())
      return std::nullopt;
    if (isAfter(Begin, 8, field({"__size_"})))
      return elements(row_kind::llvm_bits, Begin);
    const MaybeField Words = field({"_M_start"});
    return isAfter(Words, 32, pointer({"_M_end_of_storage"}))
               ? elements(row_kind::gnu_bits, Words)
               : std::nullopt;
  }

  MaybeRows string() const {
    const MaybeField Data = pointer({"_M_p", "__data_"});
    if (isAfter(Data, 8, field({"_M_string_length"})))
      return elements(row_kind::gnu_string, Data);
    const MaybeField Long = field({"__l"});
    const MaybeField LongData = field(Long, {"__data_"});
    return isAfter(Long, 16, LongData) && LongData->Type->isPointerType()
               ? elements(row_kind::llvm_string, Long)
               : std::nullopt;
  }

  MaybeRows deque() const {
    const MaybeField Map = pointer({"_M_map", "__front_cap_"});
    if (isAfter(Map, 16, field({"_M_start"})))
      return elements(row_kind::gnu_deque, Map);
    const MaybeField Start = field({"__start_"}), Size = field({"__size_"});
    if (!Start || !Size || !isAfter(Map, 16, pointer({"__end_"})))
      return std::nullopt;
    return elements(row_kind::llvm_deque, Map, {Start->Offset, Size->Offset});
  }

  MaybeRows list() const {
    const MaybeField Next = pointer({"_M_next", "__next_"});
    const MaybeField Previous = pointer({"_M_prev", "__prev_"});
    const int64_t Link = isAfter(Previous, 8, Next) ? 8 : 0;
    return elements(row_kind::nodes, Next, {Link, Link, Previous ? 16 : 8});
  }

  MaybeRows tree() const {
    if (const MaybeField Root = pointer({"_M_parent"}))
      return elements(row_kind::nodes, Root, {16, 24, 32});
    return elements(row_kind::nodes, pointer({"__left_"}), {0, 8, 25});
  }

  MaybeRows hashTable() const {
    const MaybeField First = pointer({"_M_nxt", "__next_"});
    const MaybeField Gnu = pointer({"_M_buckets"});
    const MaybeField List = field({"__bucket_list_"});
    const MaybeField Buckets = Gnu ? Gnu : field(List, {"__ptr_"});
    const MaybeField Count =
        Gnu ? field({"_M_bucket_count"}) : field(List, {"__size_"});
    MaybeRows Rows = elements(row_kind::nodes, First, {0, 0, Gnu ? 8 : 16});
    if (!Rows || !Buckets || !Count)
      return std::nullopt;
    Rows->push_back({row_kind::buckets, Buckets->Offset, {}, {Count->Offset}});
    return Rows;
  }

  MaybeRows smartPointer() const {
    const QualType Element = memberType("element_type");
    if (Element.isNull() || typeArguments().empty())
      return std::nullopt;
    const bool IsArray = typeArguments().front()->isArrayType();
    // A deleter is kept beside the pointer, under the same name.
    for (const Subobject &Held :
         fields(Whole, {"_M_ptr", "_M_head_impl", "__ptr_"})) {
      if (!Context.hasSameUnqualifiedType(Held.Type,
                                          Context.getPointerType(Element)))
        continue;
      if (isNamed(Class, {"unique_ptr"}))
        return one(IsArray ? row_kind::unique_array : row_kind::unique_object,
                   Held, Element);
      if (const MaybeField Control = pointer({"_M_pi", "__cntrl_"}))
        return one(IsArray ? row_kind::shared_array : row_kind::shared_object,
                   Held, Element, {Control->Offset});
    }
    return std::nullopt;
  }

  MaybeRows alternatives() const {
    const bool IsOptional = isNamed(Class, {"optional"});
    const MaybeField Tag = IsOptional ? field({"_M_engaged", "__engaged_"})
                                      : field({"_M_index", "__index"});
    const MaybeField Value =
        IsOptional ? field({"_M_value", "__val_"}) : field({"_M_u", "__data"});
    if (!Tag || !Value)
      return std::nullopt;
    const int64_t TagSize = Context.getTypeSizeInChars(Tag->Type).getQuantity();
    SmallVector<MemberRow, 2> Rows;
    int64_t Index = IsOptional ? 1 : 0;
    for (const QualType Held : typeArguments())
      Rows.push_back({row_kind::alternative,
                      Value->Offset,
                      Held,
                      {Tag->Offset, TagSize, Index++}});
    return Rows;
  }

  MaybeRows atomic() const {
    if (typeArguments().empty())
      return std::nullopt;
    const QualType Value = typeArguments().front();
    if (Value->isRecordType() && holdsPointers(Value))
      return one(row_kind::atomic_class, Whole);
    return one(row_kind::member, Whole, Value);
  }

  MaybeRows parts() const {
    if (isNamed(Class, {"pair"}))
      return members({"first"}, "first", members({"second"}, "second"));
    if (isNamed(Class, {"tuple"}))
      return members({"_M_head_impl", "__value_"}, "[*]");
    if (isNamed(Class, {"array"}))
      return members({"_M_elems", "__elems_"}, "");
    if (isNamed(Class, {"stack", "queue", "priority_queue"}))
      return members({"c"}, "");
    if (isNamed(Class, {"path"}) && field({"_M_pathname", "__pn_"}))
      return members({"_M_pathname", "__pn_"}, "");
    return std::nullopt;
  }

  SmallVector<MemberRow, 2> members(ArrayRef<StringRef> Names, StringRef Label,
                                    ArrayRef<MemberRow> Later = {}) const {
    SmallVector<MemberRow, 2> Rows;
    for (const Subobject &Part : fields(Whole, Names))
      Rows.push_back({row_kind::member, Part.Offset, Part.Type, {}, Label});
    llvm::append_range(Rows, Later);
    return Rows;
  }

  const CXXRecordDecl &Class;
  ASTContext &Context;
  const Subobject Whole;
};

} // namespace

static bool hasNoFields(const CXXRecordDecl &Class) {
  return Class.field_empty() && Class.forallBases([](const CXXRecordDecl *B) {
    return B->field_empty();
  });
}

/// Views, iterators, clocks, locks and the like.
static bool ownsNoBlock(const CXXRecordDecl &Class) {
  return Class.hasTrivialDestructor() || Class.isEmpty() ||
         hasNoFields(Class) ||
         isNamed(Class,
                 {"weak_ptr", "enable_shared_from_this", "mutex",
                  "recursive_mutex", "timed_mutex", "recursive_timed_mutex",
                  "shared_mutex", "shared_timed_mutex", "condition_variable",
                  "unique_lock", "shared_lock", "thread", "jthread"});
}

MemberTable stdTableOf(const CXXRecordDecl &Class) {
  const StdLayout Layout(Class);
  MemberTable Table;
  Table.Flags = auditing::is_wrapper;
  if (MaybeRows Rows = Layout.rows()) {
    Table.Rows = std::move(*Rows);
    Table.StorageNode = Layout.storageNode();
  } else if (!ownsNoBlock(Class)) {
    Table.Flags |= auditing::has_accessors;
    Table.Rows.push_back({row_kind::library_internals});
  }
  return Table;
}

} // namespace numatype
