// The plugin's side of <numatype/audit.hpp>: which types a unit audits, and the
// templates that it needs for them.

#ifndef NUMATYPE_PLUGIN_AUDIT_AUDITCALLS_H
#define NUMATYPE_PLUGIN_AUDIT_AUDITCALLS_H

#include "audit/TableWriter.h"

namespace clang {
class Sema;
} // namespace clang

namespace numatype {

class AuditCalls {
public:
  explicit AuditCalls(clang::Sema &Actions);

  bool empty() const;

  /// Writes the tables that are asked for, by the audits or of \p Writer, and
  /// instantiates what they need. No error in that reaches the user: the class
  /// at fault is then not followed.
  void serve(TableWriter &Writer);

private:
  void fillInIds(TableWriter &Writer);
  void offerAccessors(clang::QualType T);

  clang::Sema &Actions;
  clang::VarTemplateDecl *TableId;
  clang::FunctionTemplateDecl *Offer;
  /// After an error, a template that seems to instantiate may call the culprit.
  bool HasFailed = false;
};

} // namespace numatype

#endif
