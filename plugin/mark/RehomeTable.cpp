#include "mark/RehomeTable.h"

#include "ast/Layout.h"
#include "ast/Relocation.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/TypeOrdering.h"
#include "clang/Basic/TargetInfo.h"

namespace numatype {
using namespace clang;
using detail::part_kind;

namespace {

class TableBuilder {
public:
  explicit TableBuilder(const ASTContext &Context) : Context(Context) {}

  RehomeTable build(const StdBuffer &Whole) && {
    addBuffer(Whole, 0);
    // A class may be an element of its own member, so each is listed once.
    llvm::DenseMap<QualType, std::pair<long, long>> RowsByElement;
    for (long Row = 0; Row < static_cast<long>(Rows.size()); ++Row) {
      const QualType Element = Elements[Row];
      auto [Known, IsNew] = RowsByElement.try_emplace(Element);
      auto &[First, End] = Known->second;
      if (IsNew) {
        First = static_cast<long>(Rows.size());
        addPartsOf(Element, 0);
        End = static_cast<long>(Rows.size());
      }
      Rows[Row].first_inner = First - Row;
      Rows[Row].inner_count = End - First;
    }
    return std::move(Rows);
  }

private:
  detail::rehome_part &addRow(part_kind Kind, long Offset, QualType Element) {
    Elements.push_back(Element.getCanonicalType());
    Rows.push_back({Kind, Offset,
                    Context.getTypeSizeInChars(Element).getQuantity(), 0, 0, 0,
                    0});
    return Rows.back();
  }

  void addBuffer(const StdBuffer &Buffer, long Offset) {
    const bool IsPinned =
        Buffer.Kind == part_kind::vector && !isRelocatable(Buffer.Element);
    detail::rehome_part &Row =
        addRow(IsPinned ? part_kind::pinned_vector : Buffer.Kind, Offset,
               Buffer.Element);
    // The choice that std::allocator makes.
    if (Context.getLangOpts().AlignedAllocation &&
        Context.getTypeAlign(Buffer.Element) >
            Context.getTargetInfo().getNewAlign())
      Row.alignment = Context.getTypeAlignInChars(Buffer.Element).getQuantity();
  }

  void addPartsOf(QualType T, long Offset) {
    // Whatever holds a string or a vector has a destructor.
    if (!T.isDestructedType())
      return;
    const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
    if (const ConstantArrayType *Array = Context.getAsConstantArrayType(T))
      addRow(part_kind::array, Offset, Array->getElementType()).length =
          Array->getSize().getSExtValue();
    else if (const std::optional<StdBuffer> Buffer = asStdBuffer(Class))
      addBuffer(*Buffer, Offset);
    else if (const QualType Value = optionalValue(Class); !Value.isNull())
      addRow(part_kind::optional, Offset, Value);
    else if (canRehomeMembers(T))
      for (const Subobject &Part : subobjectsOf(Context, T))
        addPartsOf(Part.Type, Offset + Part.Offset);
  }

  const ASTContext &Context;
  RehomeTable Rows;
  /// One for each row.
  SmallVector<QualType> Elements;
};

} // namespace

RehomeTable rehomeTableOf(const ASTContext &Context, const StdBuffer &Whole) {
  return TableBuilder(Context).build(Whole);
}

} // namespace numatype
