// Where existing memory changes hands.

#ifndef NUMATYPE_PLUGIN_ANALYSE_TRANSFERS_H
#define NUMATYPE_PLUGIN_ANALYSE_TRANSFERS_H

#include "clang/AST/Expr.h"

namespace numatype {

struct Transfer {
  enum KindType {
    Store,    ///< Of a pointer, raw or shared.
    Argument, ///< A pointer given to a constructor, which may not keep it.
    Move,
    Swap, ///< Listed once in each direction.
    Splice,
  };

  KindType Kind;
  /// An object expression, or the construction of a numa<>.
  clang::Expr *Destination;
  clang::Expr *Source;

  bool goesToBorrowedMember() const;
};

/// What \p S itself transfers, apart from what its operands do.
llvm::SmallVector<Transfer, 2> transfersAt(clang::Stmt &S);

/// What storing \p Value somewhere in \p Destination transfers.
llvm::SmallVector<Transfer, 2> transfersInto(clang::Expr &Destination,
                                             clang::Expr &Value);

/// The two sides of a built-in or overloaded assignment, compound or not.
struct Assignment {
  clang::Expr *Left, *Right;
};
std::optional<Assignment> asAssignment(clang::Stmt &S);

/// Whether \p E is, or is bound to, a temporary.
bool isTemporary(const clang::Expr &E);

} // namespace numatype

#endif
