// Who some code allocates for, in the terms of Marks.h.
//
// THE INVARIANT. An owner's address is read at most once, and only where its
// root is in scope, and the program has reached its memory and cannot have
// freed it since. Anywhere else only the runtime's checked load, which cannot
// fault, may read it. Owner.cpp alone makes an owner from an access path, and
// so alone decides what is read, and how.

#ifndef NUMATYPE_PLUGIN_OWN_OWNER_H
#define NUMATYPE_PLUGIN_OWN_OWNER_H

#include "Marks.h"
#include "ast/Traversal.h"
#include "flow/Liveness.h"

namespace numatype {

class Owner {
public:
  using Owners = llvm::SmallVector<Owner, 2>;

  /// When the program itself takes the path: just after the site, or later.
  enum Use { AtOnce, Later };

  /// The owners, outermost first, that stand for \p Path at \p Site: the path
  /// itself as far as the invariant allows, or else its root, or else none.
  static Owners at(const AccessPath &Path, const clang::Stmt &Site, Use When,
                   Flows &Body, Liveness &Alive);

  /// The same for an element of the array that \p Path leads to. None unless
  /// the invariant lets \p Index be worked out at the site.
  static Owners inArray(const AccessPath &Path, clang::Expr &Index,
                        int64_t ElementSize, const clang::Stmt &Site, Use When,
                        Flows &Body, Liveness &Alive);

  /// Likewise for `on(Index)` of a per_node<T>, or with no index `local()`.
  static Owners inPerNode(clang::Expr *Index, const clang::Stmt &Site, Use When,
                          Flows &Body, Liveness &Alive);

  static Owner node(int Number);

  /// An object, or a node's number, that the program has just computed.
  static Owner computedObject(StmtRef Object, int64_t Offset);
  static Owner computedNode(StmtRef Number);

  /// The thread's current node, whatever owners there are further out.
  static Owner currentNode() { return {marks::RegionKind::Barrier}; }
  /// Not the nearest owner out, but the one beyond it.
  static Owner outer() { return {marks::RegionKind::Outer}; }
  /// Not the function's receiver, but whoever its caller works for.
  static Owner caller() { return {marks::RegionKind::Caller}; }

  /// The same owner, except that it defers where it would answer "ordinary".
  Owner onlyIfPlaced() const;

  marks::RegionKind kind() const { return Kind; }
  unsigned flags() const { return Flags; }
  const AccessPath &path() const { return Path; }
  /// Whether the path's root is named through a capture.
  bool isCaptured() const { return IsCaptured; }
  StmtRef computed() const { return Computed; }
  /// Sums and products of constants, and of integers that are safe to read.
  clang::Expr *index() const { return Index; }
  int64_t elementSize() const { return ElementSize; }

  bool operator==(const Owner &Other) const {
    return Kind == Other.Kind && Flags == Other.Flags && Path == Other.Path &&
           Computed.Node == Other.Computed.Node && Index == Other.Index;
  }

private:
  Owner(marks::RegionKind Kind, const AccessPath &Path = {}, unsigned Flags = 0,
        bool IsCaptured = false)
      : Kind(Kind), Flags(Flags), Path(Path), IsCaptured(IsCaptured) {}

  marks::RegionKind Kind;
  unsigned Flags;
  AccessPath Path;
  bool IsCaptured;
  StmtRef Computed;
  clang::Expr *Index = nullptr;
  int64_t ElementSize = 1;
};

using Owners = Owner::Owners;

} // namespace numatype

#endif
