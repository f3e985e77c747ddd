// Encodes the member tables of some types, and of all that they may own.

#ifndef NUMATYPE_PLUGIN_AUDIT_TABLEWRITER_H
#define NUMATYPE_PLUGIN_AUDIT_TABLEWRITER_H

#include "audit/MemberTables.h"
#include "lower/EmitTables.h"

#include "clang/AST/Mangle.h"
#include "clang/AST/TypeOrdering.h"
#include "llvm/ADT/DenseSet.h"

namespace numatype {

class TableWriter {
public:
  /// \p Salt tells this unit's local classes from their namesakes in others.
  TableWriter(clang::ASTContext &Context, uint64_t Salt);

  /// Asks for the table of \p T.
  auditing::type_id add(clang::QualType T);

  /// Lets a vtable lead to \p Class's table, where its name would not.
  void addKey(const clang::CXXRecordDecl &Class);

  /// Writes what was asked for. \p Complete is given each type that is not.
  void writeClosure(llvm::function_ref<void(clang::QualType)> Complete);

  /// Whether a \p T is met other than as a base.
  bool has(clang::QualType T) const;

  /// The classes whose accessors may be needed, since the last call.
  llvm::SmallVector<clang::QualType> takeClassesWithAccessors();

  EncodedTables finish() && { return std::move(Encoded); }

private:
  std::string nameOf(clang::QualType T);
  auditing::type_id idOf(clang::QualType T);
  void write(clang::QualType T);
  void writeRow(const MemberRow &Row, llvm::raw_ostream &Out);
  void writeType(clang::QualType T, llvm::raw_ostream &Out);
  void writeSizeAndAlignment(clang::QualType T, llvm::raw_ostream &Out) const;

  clang::ASTContext &Context;
  const uint64_t Salt;
  std::unique_ptr<clang::MangleContext> Mangler;
  MemberTables Tables;
  llvm::DenseMap<clang::QualType, auditing::type_id> Ids;
  llvm::SmallVector<clang::QualType> Unwritten;
  llvm::SmallVector<clang::QualType> WithAccessors;
  /// A class that is only ever a base needs no accessors.
  llvm::DenseSet<clang::QualType> StandAlone;
  EncodedTables Encoded;
};

} // namespace numatype

#endif
