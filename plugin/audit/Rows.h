// One class's member table, before it is encoded.

#ifndef NUMATYPE_PLUGIN_AUDIT_ROWS_H
#define NUMATYPE_PLUGIN_AUDIT_ROWS_H

#include "ast/NumaTypes.h"

#include <numatype/detail/audit_tables.hpp>

namespace numatype {

namespace auditing = detail::auditing;
using auditing::row_kind;

struct MemberRow {
  row_kind Kind;
  int64_t Offset = 0;
  /// Null if the row leads to no type.
  clang::QualType Type = {};
  llvm::SmallVector<int64_t, 3> Numbers = {};
  llvm::StringRef Label = {};
};

struct MemberTable {
  unsigned Flags = 0;
  int Node = Ordinary, BlockNode = Ordinary, StorageNode = Ordinary;
  llvm::SmallVector<MemberRow, 2> Rows;
};

/// The definition of the class that \p T is, if it has one that can be laid
/// out.
inline const clang::CXXRecordDecl *laidOutClass(clang::QualType T) {
  const clang::CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  Class = Class ? Class->getDefinition() : nullptr;
  return Class && !Class->isInvalidDecl() ? Class : nullptr;
}

} // namespace numatype

#endif
