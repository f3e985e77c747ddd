// Memory that changes hands, and where it ends up.

#ifndef NUMATYPE_PLUGIN_FLOW_TRANSFER_H
#define NUMATYPE_PLUGIN_FLOW_TRANSFER_H

#include "flow/AccessPath.h"

#include "clang/AST/Expr.h"

namespace numatype {

struct Destination {
  /// The operand that the keeper is, or is in, if there is one.
  clang::Expr *Operand = nullptr;
  MaybePath Path = std::nullopt;
  /// The result of the call is the keeper.
  bool IsResult = false;
  /// Only names and types suggest that the memory is kept.
  bool IsGuess = false;

  /// Whether nothing at all is known of the keeper, or that there is one.
  bool isAnywhere() const { return IsGuess && !IsResult && !Path && !Operand; }

  static Destination result() { return {nullptr, std::nullopt, true}; }
  static Destination anywhere() { return {nullptr, std::nullopt, false, true}; }
};

struct Transfer {
  enum Manner {
    Store,   ///< Whatever a value points to or has been moved from.
    Embed,   ///< The same, but only as a part of something else.
    Observe, ///< What a smart pointer points to, and goes on owning.
    Address, ///< The object itself, by its address.
    Move,    ///< These three take what an object owns.
    Swap,    ///< Listed once in each direction.
    Splice,
  };

  clang::Expr *Source;
  Manner How;
  Destination To;

  bool takes() const { return How >= Move; }
};

using Transfers = llvm::SmallVector<Transfer, 2>;

/// Where a value ends up, over all that may become of it. Absorbing one only
/// ever loses precision, so a dataflow over fates comes to an end.
struct Fate {
  enum Certainty {
    Dropped,
    Escaped, ///< It is given to code that may keep it, though nothing says so.
    MaybeKept,
    Kept,
  };

  Certainty Level = Dropped;
  /// Empty if there are several keepers, or an unknown one.
  MaybePath Keeper = std::nullopt;
  /// Where the program itself finds the keeper; one place of perhaps several.
  const clang::Stmt *FoundAt = nullptr;
  bool IsReturned = false;
  /// For a pointer: it may lead into a plain local.
  bool IsViaLocal = false;

  /// Returns whether this has changed. A sure keeper beats a guessed one.
  bool absorb(const Fate &Other);

  bool operator==(const Fate &Other) const {
    return std::tie(Level, Keeper, IsReturned, IsViaLocal) ==
           std::tie(Other.Level, Other.Keeper, Other.IsReturned,
                    Other.IsViaLocal);
  }
};

inline bool Fate::absorb(const Fate &Other) {
  const Fate Old = *this;
  if (Other.Level != Dropped && Other.Level >= Level) {
    Keeper =
        Other.Level > Level ? Other.Keeper : commonPath(Keeper, Other.Keeper);
    Level = Other.Level;
    FoundAt = Other.FoundAt;
  }
  IsReturned |= Other.IsReturned;
  IsViaLocal |= Other.IsViaLocal;
  return !(*this == Old);
}

} // namespace numatype

#endif
