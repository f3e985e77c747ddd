// Where an object is, as nearly as can be told without evaluating anything.

#ifndef NUMATYPE_PLUGIN_FLOW_ACCESSPATH_H
#define NUMATYPE_PLUGIN_FLOW_ACCESSPATH_H

#include "clang/AST/Decl.h"

#include <optional>

namespace numatype {

/// `&Root + Offset`, or through the first pointer that is followed,
/// `*(&Root + Offset) + *AfterLoad`.
struct AccessPath {
  enum RootKind {
    NoRoot,
    Static,
    Local,     ///< A variable or parameter whose object is in this frame.
    Reference, ///< Any other variable or parameter of this function.
    This,
    CapturedThis,
    CapturedCopy,
    CapturedReference,
  };

  RootKind Kind = NoRoot;
  /// Null for `this`.
  const clang::ValueDecl *Root = nullptr;
  int64_t Offset = 0;
  std::optional<int64_t> AfterLoad = std::nullopt;

  /// Set if the types say where the object belongs; this beats the address.
  std::optional<int> Node = std::nullopt;
  /// If not 0, the path leads to an integer of this size that holds the node.
  int64_t NodeBytes = 0;

  /// False if it leads only to something that the object is reached from.
  bool Exact = true;
  /// True if part of it lies in a callee, which may not always take it.
  bool Inferred = false;

  static AccessPath onNode(int Node);

  /// Whether it leads into a variable of this frame, so has no node.
  bool isPlainLocal() const { return Kind == Local && !Node && !readsMemory(); }
  bool readsMemory() const { return AfterLoad || NodeBytes != 0; }
  bool isCapture() const {
    return Kind == CapturedCopy || Kind == CapturedReference;
  }
  /// Whether its root is a parameter of the function that it was found in.
  bool isParameter() const;

  bool hasSameRoot(const AccessPath &Other) const {
    return Kind != NoRoot && Kind == Other.Kind && Root == Other.Root;
  }

  /// The object that has the pointer, in place of what that points to.
  AccessPath beforeLoad() const;

  bool operator==(const AccessPath &Other) const;
};

using MaybePath = std::optional<AccessPath>;

/// The steps that make a path longer.
MaybePath shifted(MaybePath Path, int64_t Bytes);
MaybePath loaded(MaybePath Path);
MaybePath roughly(MaybePath Path);

/// The nearest object that both lead through.
MaybePath commonPath(const MaybePath &First, const MaybePath &Second);

} // namespace numatype

#endif
