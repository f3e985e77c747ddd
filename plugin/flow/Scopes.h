// Where each node of a body stands: in which step, in the scope of which
// variables, and in which OpenMP region.

#ifndef NUMATYPE_PLUGIN_FLOW_SCOPES_H
#define NUMATYPE_PLUGIN_FLOW_SCOPES_H

#include "flow/AccessPath.h"

#include "clang/AST/Stmt.h"
#include "llvm/ADT/DenseMap.h"

namespace numatype {

class Scopes {
public:
  /// The body of an OpenMP directive. It has its own copy of each variable that
  /// it names, and no other variables at all.
  struct Region {
    const clang::CapturedStmt *Outlined = nullptr;
    /// Whether it may run after the function has returned.
    bool IsDeferred = false;
    bool IsParallelLoop = false;
  };

  struct Position {
    /// Time counts the nodes in the order that they are written. A variable's
    /// span is its scope.
    unsigned Begin, End;
    /// A *step* is a full expression or a declaration. Null between steps.
    clang::Stmt *Step;
    Region In;

    bool contains(const Position &Inner) const {
      return Begin <= Inner.Begin && Inner.Begin < End;
    }
  };

  explicit Scopes(clang::Decl &Body);

  /// Null inside a default argument or member initialiser, which is shared by
  /// all its uses, and in code that does not run.
  const Position *of(const clang::Stmt &Node) const;

  /// Null unless a statement of this body declares \p Variable.
  const Position *of(const clang::ValueDecl *Variable) const;

  clang::Stmt *stepOf(const clang::Stmt &Node) const;

  /// Whether code at \p Site could name the root of \p Path.
  bool canName(const AccessPath &Path, const Position &Site) const;

  /// Whether it would then do so through a lambda's or a region's capture.
  bool isCaptured(const AccessPath &Path, const Position &Site) const;

  /// How deeply the body's nodes nest.
  unsigned depth() const { return Deepest; }

private:
  void visit(clang::Stmt &S, clang::Stmt *Step, Region In);

  /// Of both nodes and variables.
  llvm::DenseMap<const void *, Position> Positions;
  llvm::SmallVector<const clang::VarDecl *> InScope;
  unsigned Now = 0, Depth = 0, Deepest = 0;
};

} // namespace numatype

#endif
