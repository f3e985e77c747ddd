#include "own/Owner.h"

#include "ast/Elements.h"
#include "ast/NumaTypes.h"

namespace numatype {
using namespace clang;

using marks::RegionKind;

Owner Owner::node(int Number) {
  return {RegionKind::Node, AccessPath::onNode(Number)};
}

Owner Owner::computedObject(StmtRef Object, int64_t Offset) {
  Owner Noted(RegionKind::NotedAddress, {AccessPath::NoRoot, nullptr, Offset});
  Noted.Computed = Object;
  return Noted;
}

Owner Owner::computedNode(StmtRef Number) {
  Owner Noted(RegionKind::NotedNode);
  Noted.Computed = Number;
  return Noted;
}

Owner Owner::onlyIfPlaced() const {
  Owner Deferring = *this;
  Deferring.Flags |= marks::OnlyIfPlaced;
  return Deferring;
}

/// The flags of a safe read; none if there is no such read.
using Read = std::optional<unsigned>;
static constexpr unsigned AtTheSite = 0;

/// Such a static may be null, where the program knows better than to use it.
static bool mayBeUnbound(const ValueDecl &Static) {
  return Static.getType()->isReferenceType() || Static.isWeak();
}

/// The instances of a function template share each statement that does not
/// depend on its arguments, so what precedes one in this body proves nothing.
static bool mayBeShared(const AccessPath &Path, const Decl &Body) {
  const auto *Function = dyn_cast<FunctionDecl>(&Body);
  return Function && Function->getPrimaryTemplate() &&
         Path.Kind != AccessPath::Reference;
}

static Read safeRead(const AccessPath &Path, const Stmt &Site, Owner::Use When,
                     Flows &Body, Liveness &Alive) {
  if (Path.Kind == AccessPath::Static)
    return mayBeUnbound(*Path.Root) ? std::nullopt : Read(AtTheSite);
  const Scopes &Layout = Body.scopes();
  const Scopes::Position *At = Layout.of(Site);
  // A default runs in the middle of somebody else's code.
  if (!At)
    return marks::CheckedLoad;
  const bool IsFromOutside = Layout.isCaptured(Path, *At);
  if (Path.Kind == AccessPath::Local)
    return At->In.IsDeferred && IsFromOutside ? marks::CheckedLoad : AtTheSite;
  const bool TrustsReferences =
      (When == Owner::AtOnce && !Path.Inferred) || Path.NodeBytes != 0;
  if (!mayBeShared(Path, Body.paths().Body) &&
      Alive.holdsAt(Path, Site, TrustsReferences))
    return AtTheSite;
  // A standard container's pointers lead to its own node, so are worth no peek.
  if (Path.Kind == AccessPath::This && isStandardLibrary(Body.paths().Body))
    return std::nullopt;
  // What all the rounds of a parallel loop share stays as it is meanwhile.
  return At->In.IsParallelLoop && IsFromOutside
             ? marks::CheckedLoad | marks::LoadAtEntry
             : marks::CheckedLoad;
}

/// A lambda may destroy itself. A region has its own copies of the captures.
static unsigned baseFlagsOf(const AccessPath &Path,
                            const Scopes::Position *At) {
  return Path.isCapture() && !At->In.Outlined ? marks::BaseAtEntry : 0;
}

Owners Owner::at(const AccessPath &Path, const Stmt &Site, Use When,
                 Flows &Body, Liveness &Alive) {
  if (Path.Node)
    return {node(*Path.Node)};
  const Scopes::Position *At = Body.scopes().of(Site);
  if (Path.isPlainLocal() ||
      (At ? !Body.scopes().canName(Path, *At) : Path.isCapture()))
    return {};
  const bool IsCaptured = At && Body.scopes().isCaptured(Path, *At);
  const unsigned Base = baseFlagsOf(Path, At);
  if (!Path.readsMemory())
    return {{RegionKind::Address, Path, Base, IsCaptured}};

  const Read How = safeRead(Path, Site, When, Body, Alive);
  if (Path.NodeBytes != 0) {
    if (!How || (*How & marks::CheckedLoad) != 0)
      return {};
    return {{RegionKind::LoadedNode, Path, Base | *How, IsCaptured}};
  }
  // A pointer that the program is not about to follow may be null.
  // One that only a callee follows may lead to a static stand-in for "empty".
  Owners Found;
  const bool HasHolder = Path.Kind != AccessPath::Local;
  if (HasHolder && (!How || Path.Inferred || When == Later))
    Found.push_back({RegionKind::Address, Path.beforeLoad(), Base, IsCaptured});
  const unsigned Doubt = HasHolder && Path.Inferred ? marks::OnlyIfPlaced : 0;
  if (How)
    Found.push_back(
        {RegionKind::Loaded, Path, Base | *How | Doubt, IsCaptured});
  return Found;
}

/// The integer that \p Operand reads, if it is a variable or a member of one,
/// and means the same at the site as where the program reads it.
static MaybePath steadyInteger(Expr &Operand, const Stmt &Site, Owner::Use When,
                               Flows &Body) {
  Expr *Stored = Operand.IgnoreParenCasts();
  for (const Expr *E = Stored; !isa<DeclRefExpr, CXXThisExpr>(E);) {
    const auto *Member = dyn_cast<MemberExpr>(E);
    if (!Member)
      return std::nullopt;
    E = Member->getBase()->IgnoreParenImpCasts();
  }
  const MaybePath Path = Body.paths().ofNodeNumber(*Stored);
  const Scopes::Position *At = Body.scopes().of(Site);
  const Scopes::Position *Written = Body.scopes().of(Operand);
  if (!Path || Path->NodeBytes == 0 || Path->Kind == AccessPath::Static ||
      !At || !Written || At->In.Outlined != Written->In.Outlined ||
      !Body.scopes().canName(*Path, *At))
    return std::nullopt;
  return When == Owner::AtOnce || Body.isSettled({Fate::Kept, Path, &Operand},
                                                 /*Local=*/nullptr, Site)
             ? Path
             : std::nullopt;
}

static bool canWorkOut(Expr &Index, const Stmt &Site, Owner::Use When,
                       Flows &Body, Liveness &Alive) {
  if (Index.isIntegerConstantExpr(Body.paths().Context))
    return true;
  if (const BinaryOperator *Step = asIndexArithmetic(Index))
    return canWorkOut(*Step->getLHS(), Site, When, Body, Alive) &&
           canWorkOut(*Step->getRHS(), Site, When, Body, Alive);
  const MaybePath Path = steadyInteger(Index, Site, When, Body);
  return Path && safeRead(*Path, Site, When, Body, Alive) == AtTheSite;
}

Owners Owner::inArray(const AccessPath &Path, Expr &Index, int64_t ElementSize,
                      const Stmt &Site, Use When, Flows &Body,
                      Liveness &Alive) {
  Owners Found = at(Path, Site, When, Body, Alive);
  if (Found.empty() || Found.back().Kind != RegionKind::Loaded ||
      !canWorkOut(Index, Site, When, Body, Alive))
    return {};
  Found.back().Index = &Index;
  Found.back().ElementSize = ElementSize;
  return Found;
}

Owners Owner::inPerNode(Expr *Index, const Stmt &Site, Use When, Flows &Body,
                        Liveness &Alive) {
  if (!Index || canWorkOut(*Index, Site, When, Body, Alive)) {
    Owner Element(RegionKind::PerNode, {AccessPath::NoRoot, nullptr, -1});
    Element.Index = Index;
    return {Element};
  }
  // A lone variable, such as one that is captured by reference, is peeked at.
  const MaybePath Path = steadyInteger(*Index, Site, When, Body);
  if (!Path)
    return {};
  const Scopes::Position &At = *Body.scopes().of(Site);
  return {{RegionKind::LoadedPerNode, *Path,
           baseFlagsOf(*Path, &At) | marks::CheckedLoad,
           Body.scopes().isCaptured(*Path, At)}};
}

} // namespace numatype
