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
    /// Whether its address is taken, so that it may change anywhere.
    bool IsAliased = false;
  };

  /// Notes what \p S itself changes.
  void record(clang::Stmt &S, Paths &Body);

  /// Of the pointer or integer that \p Path reads. Null if it never changes.
  const History *of(const AccessPath &Path) const;

  /// The changes to its root that are not known exactly, and may be to it.
  const History *unknownIn(const AccessPath &Path) const;

  bool mayInclude(const AccessPath &Path) const {
    return of(Path) || unknownIn(Path);
  }

  /// Those that a caller could see.
  llvm::SmallVector<AccessPath, 1> inOperands() const;

private:
  History *record(const MaybePath &Pointer, clang::Stmt &At);
  History *recordObject(clang::Expr &Object, clang::Stmt &At,
                        clang::Expr *Value, Paths &Body);
  void recordAlias(clang::Expr &Object, clang::Stmt &At, Paths &Body);
  void recordCall(clang::Expr &Call, Paths &Body);
  void recordCallee(const Summary *Callee, clang::Stmt &Call, Paths &Body);

  using RootAndOffset = std::pair<const clang::ValueDecl *, int64_t>;
  llvm::MapVector<RootAndOffset, History> Histories;
};

} // namespace numatype

#endif
