#include "audit/TableWriter.h"

#include "retype/Closure.h"

#include "clang/AST/ASTContext.h"
#include "llvm/Support/LEB128.h"

namespace numatype {
using namespace clang;
using auditing::type_tag;

static QualType keyOf(QualType T) {
  return T.getCanonicalType().getUnqualifiedType();
}

static bool isSharedByUnits(QualType T) {
  return isExternallyVisible(T->getLinkage());
}

template <class Number> static void put(Number Value, raw_ostream &Out) {
  llvm::encodeULEB128(static_cast<uint64_t>(Value), Out);
}

static void putId(auditing::type_id Id, raw_ostream &Out) {
  for (int Byte = 0; Byte < auditing::id_bytes; ++Byte)
    Out << static_cast<char>(Id >> 8 * Byte);
}

TableWriter::TableWriter(ASTContext &Context, uint64_t Salt)
    : Context(Context), Salt(Salt), Mangler(Context.createMangleContext()),
      Tables(Context) {}

/// As in the type_info.
std::string TableWriter::nameOf(QualType T) {
  std::string Symbol;
  llvm::raw_string_ostream Out(Symbol);
  Mangler->mangleCXXRTTIName(T, Out);
  return Symbol.substr(StringRef("_ZTS").size());
}

auditing::type_id TableWriter::add(QualType T) {
  StandAlone.insert(keyOf(T));
  return idOf(T);
}

auditing::type_id TableWriter::idOf(QualType T) {
  T = keyOf(T);
  const auto [Known, IsNew] = Ids.try_emplace(T);
  if (IsNew) {
    Known->second = auditing::id_of_name(
        isSharedByUnits(T) ? nameOf(T)
                           : nameOf(T) + ' ' + std::to_string(Salt) + ' ' +
                                 std::to_string(Ids.size()));
    Unwritten.push_back(T);
  }
  return Known->second;
}

bool TableWriter::has(QualType T) const {
  return StandAlone.contains(keyOf(T));
}

void TableWriter::addKey(const CXXRecordDecl &Class) {
  const QualType T = keyOf(typeOfClass(Class));
  const bool HasTypeInfo = Context.getLangOpts().RTTI;
  if (HasTypeInfo && isSharedByUnits(T))
    return;
  // Code generation numbers unnamed types in an order of its own.
  const std::string Name = nameOf(T);
  if (!StringRef(Name).contains("$_"))
    Encoded.Keys.push_back({(HasTypeInfo ? "_ZTS" : "_ZTV") + Name, add(T)});
}

void TableWriter::writeClosure(llvm::function_ref<void(QualType)> Complete) {
  while (!Unwritten.empty()) {
    const QualType T = Unwritten.pop_back_val();
    if (T->isRecordType() && T->isIncompleteType())
      Complete(T);
    // Another unit may have the table of a class that this one only names.
    if (T->isRecordType() ? laidOutClass(T) != nullptr : !T->isIncompleteType())
      write(T);
  }
}

SmallVector<QualType> TableWriter::takeClassesWithAccessors() {
  SmallVector<QualType> Taken;
  for (const QualType T : std::exchange(WithAccessors, {}))
    (StandAlone.contains(T) ? Taken : WithAccessors).push_back(T);
  return Taken;
}

void TableWriter::write(QualType T) {
  const MemberTable &Table = Tables.of(T);
  const std::array Nodes{Table.Node, Table.BlockNode, Table.StorageNode};
  const bool NamesNodes = llvm::count(Nodes, Ordinary) != 3;
  if (Table.Flags & auditing::has_accessors)
    WithAccessors.push_back(T);

  std::string Body, Bytes;
  llvm::raw_string_ostream Out(Body), Framed(Bytes);
  putId(idOf(T), Out);
  writeSizeAndAlignment(T, Out);
  put(Table.Flags | (NamesNodes ? auditing::names_nodes : 0U), Out);
  if (NamesNodes)
    for (const int Node : Nodes)
      put(static_cast<unsigned>(Node - Ordinary), Out);
  for (const MemberRow &Row : Table.Rows)
    writeRow(Row, Out);
  put(Body.size(), Framed);
  Framed << Body;
  Encoded.Tables.push_back({idOf(T), std::move(Bytes), isSharedByUnits(T)});
}

void TableWriter::writeRow(const MemberRow &Row, raw_ostream &Out) {
  put(Row.Kind, Out);
  Out << Row.Label << '\0';
  put(Row.Offset, Out);
  for (const int64_t Number : Row.Numbers)
    put(Number, Out);
  const bool IsBase =
      Row.Kind == row_kind::base || Row.Kind == row_kind::virtual_base;
  if (!IsBase || (Tables.of(Row.Type).Flags & auditing::is_wrapper))
    return writeType(Row.Type, Out);
  put(type_tag::table, Out);
  putId(idOf(Row.Type), Out);
}

void TableWriter::writeType(QualType T, raw_ostream &Out) {
  if (T.isNull() || T->isVoidType())
    return put(type_tag::none, Out);
  T = T.getAtomicUnqualifiedType();
  if (const ArrayType *Array = Context.getAsArrayType(T)) {
    const auto *Sized = dyn_cast<ConstantArrayType>(Array);
    put(type_tag::array, Out);
    put(Sized ? Sized->getSize().getZExtValue() : 0, Out);
    writeType(Array->getElementType(), Out);
  } else if (T->isObjectPointerType()) {
    put(type_tag::pointer, Out);
    writeType(T->getPointeeType(), Out);
  } else if (T->isRecordType() || T->isIncompleteType()) {
    put(type_tag::table, Out);
    putId(add(T), Out);
  } else {
    put(type_tag::plain, Out);
    writeSizeAndAlignment(T, Out);
  }
}

void TableWriter::writeSizeAndAlignment(QualType T, raw_ostream &Out) const {
  const TypeInfoChars Info = Context.getTypeInfoInChars(T);
  put(Info.Width.getQuantity(), Out);
  put(Info.Align.getQuantity(), Out);
}

} // namespace numatype
