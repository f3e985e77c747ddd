// Where a body points a pointer elsewhere, or sets an integer that may be a
// node's number. Moving along a structure, as in `p = p->next`, does not count.

#ifndef NUMATYPE_PLUGIN_FLOW_CHANGES_H
#define NUMATYPE_PLUGIN_FLOW_CHANGES_H

#include "flow/Paths.h"

#include "llvm/ADT/MapVector.h"

namespace numatype {

class Changes {
public:
  struct History {
    AccessPath Pointer;
    llvm::SmallVector<clang::Stmt *, 1> At = {};
    /// Whether it is only ever set to null, or to an object made for it.
    bool IsOnlyRenewed = true;
  };

  /// Notes what \p S itself changes.
  void record(clang::Stmt &S, Paths &Body);

  /// Notes that \p At sets \p Pointer; to \p Value, if that is known.
  void record(const MaybePath &Pointer, clang::Stmt &At, clang::Expr *Value);

  /// Of the pointer or integer that \p Path reads. Null if it never changes.
  const History *of(const AccessPath &Path) const;

  /// Whether that may also be among changes that are not known exactly.
  bool mayInclude(const AccessPath &Path) const;

  /// Those that a caller could see.
  llvm::SmallVector<AccessPath, 1> inOperands() const;

private:
  void recordObject(clang::Expr &Object, clang::Stmt &At, clang::Expr *Value,
                    Paths &Body);
  void recordCallee(const Summary *Callee, clang::Stmt &Call, Paths &Body);

  using RootAndOffset = std::pair<const clang::ValueDecl *, int64_t>;
  llvm::MapVector<RootAndOffset, History> Histories;
};

} // namespace numatype

#endif
