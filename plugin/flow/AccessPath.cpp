#include "flow/AccessPath.h"

namespace numatype {
using namespace clang;

AccessPath AccessPath::onNode(int Node) {
  AccessPath Typed;
  Typed.Node = Node;
  return Typed;
}

bool AccessPath::isParameter() const {
  return (Kind == Local || Kind == Reference) && isa<ParmVarDecl>(Root);
}

AccessPath AccessPath::beforeLoad() const {
  AccessPath Holder = *this;
  Holder.AfterLoad.reset();
  Holder.Exact = false;
  return Holder;
}

bool AccessPath::operator==(const AccessPath &Other) const {
  const auto Parts = [](const AccessPath &P) {
    return std::tie(P.Kind, P.Root, P.Offset, P.AfterLoad, P.Node, P.NodeBytes,
                    P.Exact, P.Inferred);
  };
  return Parts(*this) == Parts(Other);
}

MaybePath shifted(MaybePath Path, int64_t Bytes) {
  if (Path && Path->Exact)
    (Path->AfterLoad ? *Path->AfterLoad : Path->Offset) += Bytes;
  return Path;
}

MaybePath roughly(MaybePath Path) {
  if (Path)
    Path->Exact = false;
  return Path;
}

/// A second pointer is never followed, since it may become valid only later:
/// `p->next->value = initialise(p)`.
MaybePath loaded(MaybePath Path) {
  if (!Path || Path->Kind == AccessPath::NoRoot || !Path->Exact ||
      Path->AfterLoad)
    return roughly(Path);
  Path->AfterLoad = 0;
  Path->Node.reset();
  return Path;
}

MaybePath commonPath(const MaybePath &First, const MaybePath &Second) {
  if (!First || !Second)
    return std::nullopt;
  if (First->Node && Second->Node)
    return First->Node == Second->Node ? First : std::nullopt;
  if (!First->hasSameRoot(*Second) || First->NodeBytes != Second->NodeBytes)
    return std::nullopt;
  if (First->readsMemory() && Second->readsMemory() &&
      First->Offset == Second->Offset)
    return First;
  // The pointers in a local have nothing in common with it, or each other.
  const AccessPath Holder =
      (Second->AfterLoad || !First->AfterLoad ? First : Second)->beforeLoad();
  const bool IsMixed = First->readsMemory() || Second->readsMemory();
  if (First->NodeBytes != 0 || (IsMixed && Holder.isPlainLocal()))
    return std::nullopt;
  return Holder;
}

} // namespace numatype
