// What the rewrite leaves in the generated code for lowering to find. None of
// it reaches an object file.

#ifndef NUMATYPE_PLUGIN_MARKS_H
#define NUMATYPE_PLUGIN_MARKS_H

#include "llvm/ADT/StringRef.h"

#include <set>
#include <string>

namespace numatype::marks {

/// `void *begin(long Kind, void *Base, long A, long B)` opens a region: the
/// calls in it allocate for the owner that its arguments describe. Kind is a
/// RegionKind, plus any RegionFlags.
inline constexpr llvm::StringLiteral Begin = "__numatype_begin";

/// `void end(void *Token)` closes the region whose `begin` returned Token.
inline constexpr llvm::StringLiteral End = "__numatype_end";

/// `void note(long Id, void *Address, long Number)` records a value that the
/// program computes anyway, for a later region to use as its owner.
inline constexpr llvm::StringLiteral Note = "__numatype_note";

/// `void untrack(void *Variable)` ends the life of a tracked local.
inline constexpr llvm::StringLiteral Untrack = "__numatype_untrack";

/// `void lend(void *Local, long Size, long Term)` has a plain local answer as
/// the owners around this mark do, to any code on any thread.
inline constexpr llvm::StringLiteral Lend = "__numatype_lend";

/// `void reclaim(void *Local)` ends a loan for a step.
inline constexpr llvm::StringLiteral Reclaim = "__numatype_reclaim";

enum class LoanTerm {
  Life, ///< Until the local dies, and only if its owner is placed.
  Step, ///< For one full expression, whatever its owner.
};

enum class RegionKind {
  Node,          ///< Node A.
  Address,       ///< Base + A.
  Loaded,        ///< The pointer stored at Base + A, plus B.
  LoadedNode,    ///< The node in the integer of B bytes at Base + A.
  NotedNode,     ///< The node in the Number of note A.
  NotedAddress,  ///< Address + Number of note A.
  Barrier,       ///< No owner, and none from further out: the current node.
  Outer,         ///< Cancels the region just outside this one.
  Caller,        ///< Cancels this function's own owner, and its outer regions.
  PerNode,       ///< A per_node<T>'s element on(A), or its local() if A < 0.
  LoadedPerNode, ///< The same, for the integer of B bytes at Base + A.
};

enum RegionFlag {
  /// Base is in a lambda object or is read from one, which may be gone by now.
  /// It is worked out on entry to the function, and not here.
  BaseAtEntry = 1 << 8,
  /// With CheckedLoad: it is made once, on entry, if Base is known by then.
  LoadAtEntry = 1 << 9,
  /// Base may dangle, so the runtime makes the load. Failure gives no owner.
  CheckedLoad = 1 << 10,
  /// An owner that would answer "ordinary" defers instead.
  OnlyIfPlaced = 1 << 11,
};

// Labels on functions travel as LLVM assumptions, which Clang copies to every
// call, virtual calls included.

inline constexpr llvm::StringLiteral LabelPrefix = "numatype_";

/// A direct call may allocate.
inline constexpr llvm::StringLiteral Allocates = "numatype_allocates";

/// A virtual call cannot hand memory back, whichever override it reaches.
inline constexpr llvm::StringLiteral QuietOverrides =
    "numatype_quiet_overrides";

/// The function is a virtual method.
inline constexpr llvm::StringLiteral Virtual = "numatype_virtual";

/// `=Index:Offset`. The function allocates for that argument, counting `this`.
inline constexpr llvm::StringLiteral OwnerArgument = "numatype_owner=";

/// The owner argument applies only if the definition turns out to be prebuilt.
/// A rewritten one names its own owners, and needs to know its caller's.
inline constexpr llvm::StringLiteral OnlyIfPrebuilt = "numatype_if_prebuilt";

/// The function is not a method, so its body has no owner of its own.
inline constexpr llvm::StringLiteral Free = "numatype_free";

/// `=Offset:Size:Node`. On a variable, as an annotation: a range to track for
/// as long as it lives. On a constructor: a range of `this` to track at once.
inline constexpr llvm::StringLiteral Track = "numatype_track=";

/// `=Role:Class:Table...`. A method of a string or vector that can be rehomed.
/// Class tells such classes apart, and Table is the rows of a rehome_layout.
inline constexpr llvm::StringLiteral Rehome = "numatype_rehome=";

/// It moves an object that may point into its own strings or vectors, so
/// nothing is rehomed while it runs.
inline constexpr llvm::StringLiteral PausesRehoming = "numatype_pause_rehoming";

enum class RehomeRole {
  None,      ///< It has no table.
  Takes,     ///< `this` ends up with the buffer of the first argument.
  Replaces,  ///< The same, but destroys elements, and so perhaps either object.
  Exchanges, ///< Each may end up with the buffer of the other.
  Relocates, ///< It copies the elements' bytes to a new buffer.
};

/// The one thing that lowering is handed directly. Classes go by their names.
struct UnitCoverage {
  /// Whether the rewrite was limited to the closure.
  bool IsPartial = false;
  /// Whether it sees a type that is placed, or may be.
  bool PlacesAnything = false;
  std::set<std::string> Placed, Unguarded;
};

} // namespace numatype::marks

#endif
