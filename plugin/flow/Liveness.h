// Where an object that lies outside the frame is sure to be alive: from when
// the program uses it, until anything runs that might free it.

#ifndef NUMATYPE_PLUGIN_FLOW_LIVENESS_H
#define NUMATYPE_PLUGIN_FLOW_LIVENESS_H

#include "flow/Flows.h"
#include "flow/MayFree.h"

#include "llvm/ADT/SmallPtrSet.h"

namespace numatype {

class Liveness {
public:
  Liveness(Flows &Body, MayFree &Frees) : Body(Body), Frees(Frees) {}

  /// Whether the root of \p Path is alive when \p Site begins, on every path.
  /// The language has a reference alive when it is bound, but programs do bind
  /// `*end` and then test it, so that counts only if \p TrustsReferences.
  bool holdsAt(const AccessPath &Path, const clang::Stmt &Site,
               bool TrustsReferences);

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
  MayFree &Frees;
  llvm::DenseMap<const clang::Stmt *, Effects> ByStep;
};

} // namespace numatype

#endif
