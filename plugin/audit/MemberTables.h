// Which parts of each type may own memory.

#ifndef NUMATYPE_PLUGIN_AUDIT_MEMBERTABLES_H
#define NUMATYPE_PLUGIN_AUDIT_MEMBERTABLES_H

#include "audit/Rows.h"

#include <map>

namespace numatype {

class MemberTables {
public:
  explicit MemberTables(clang::ASTContext &Context) : Context(Context) {}

  /// \p T is complete. The result does not depend on whether its pointees are,
  /// so the linker may keep any unit's copy.
  const MemberTable &of(clang::QualType T);

private:
  bool mayOwn(clang::QualType T);
  MemberTable tableOf(const clang::CXXRecordDecl &Class);
  void addBases(const clang::CXXRecordDecl &Class, MemberTable &Table);
  void addFields(const clang::CXXRecordDecl &Class, MemberTable &Table);

  clang::ASTContext &Context;
  std::map<const clang::Type *, MemberTable> Known;
};

} // namespace numatype

#endif
