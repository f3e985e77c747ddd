// Where an object that lies outside the frame is sure to be alive: from when
// the program uses it, until anything runs that might free it.

#ifndef NUMATYPE_PLUGIN_FLOW_LIVENESS_H
#define NUMATYPE_PLUGIN_FLOW_LIVENESS_H

#include "flow/Flows.h"

#include "llvm/ADT/SmallPtrSet.h"

namespace numatype {

class Liveness {
public:
  explicit Liveness(Flows &Body) : Body(Body) {}

  /// Whether the root of \p Path is alive when \p Site begins, on every path.
  bool holdsAt(const AccessPath &Path, const clang::Stmt &Site);

private:
  struct Effects {
    /// The parts of a step that might free anything at all.
    llvm::SmallVector<const clang::Stmt *, 2> Frees;
    /// The roots that it is sure to read or write. `this` is null.
    llvm::SmallPtrSet<const clang::ValueDecl *, 2> Uses;
  };

  const Effects &effectsOf(clang::Stmt &Step);
  void gather(clang::Stmt &S, bool IsSureToRun, Effects &Found);
  bool mayFreeBefore(const clang::Stmt &Site, clang::Stmt &Step);

  Flows &Body;
  llvm::DenseMap<const clang::Stmt *, Effects> ByStep;
};

/// Whether the language has the root of \p Path alive when the function begins.
bool isAliveOnEntry(const AccessPath &Path);

} // namespace numatype

#endif
