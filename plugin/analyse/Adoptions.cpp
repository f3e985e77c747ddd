#include "analyse/Adoptions.h"

#include "analyse/Sinks.h"
#include "analyse/Transfers.h"
#include "analyse/Variables.h"
#include "ast/Layout.h"
#include "ast/Traversal.h"

#include "llvm/ADT/SmallPtrSet.h"

namespace numatype {
using namespace clang;

/// An empty entry stands for a destination that has no known place.
using Roots = SmallVector<std::optional<Place>, 2>;
using RootsByLocal = llvm::DenseMap<const ValueDecl *, Roots>;

/// The local that \p E names, or is a member of.
static const ValueDecl *plainLocalIn(const ASTContext &Context, Expr &E) {
  const auto P = E.isGLValue() ? placeOf(Context, E) : std::nullopt;
  return P && P->isPlainLocal() && !isa<ParmVarDecl>(P->variable())
             ? P->variable()
             : nullptr;
}

static std::optional<Place> destinationOf(const ASTContext &Context, Expr &E) {
  if (isa<CXXConstructExpr>(E))
    if (const std::optional<NumaType> Numa = asNuma(E.getType()))
      return Place::onNode(Numa->Node);
  return placeOf(Context, E);
}

static RootsByLocal destinationsIn(Decl &Body) {
  const ASTContext &Context = Body.getASTContext();
  RootsByLocal Destinations;
  bool HasOutlinedRegion = false;
  forEachNode(Body, [&](Stmt &S) {
    HasOutlinedRegion |= isa<CapturedStmt>(S);
    SmallVector<Transfer, 2> Transfers = transfersAt(S);
    for (const Sink &Passed : sinksAt(S))
      llvm::append_range(Transfers,
                         transfersInto(*Passed.Keeper, *Passed.Kept));
    for (const Transfer &T : Transfers)
      if (const ValueDecl *Local = plainLocalIn(Context, *T.Source))
        if (!T.goesToBorrowedMember())
          Destinations[Local].push_back(destinationOf(Context, *T.Destination));
  });
  // An OpenMP region has its own copy of each variable that it names, and no
  // other variables at all.
  if (HasOutlinedRegion)
    for (auto &[Local, Direct] : Destinations)
      for (std::optional<Place> &Root : Direct)
        if (Root && !Root->Node)
          Root.reset();
  return Destinations;
}

static bool isNullPointer(const Expr &Value) {
  const Expr &Bare = *Value.IgnoreParenCasts();
  return Bare.getType()->isNullPtrType() ||
         isa<GNUNullExpr, IntegerLiteral>(Bare);
}

namespace {

/// Follows a root that is itself a local to where that is stored, and to what
/// it points into: `Link **end = &list.head` leads to `list`.
class RootResolver {
public:
  RootResolver(const RootsByLocal &Destinations, const Variables &Locals,
               const ValueDecl &Start)
      : Context(Start.getASTContext()), Destinations(Destinations),
        Locals(Locals) {
    Seen.insert(&Start);
    for (const std::optional<Place> &Root : Destinations.lookup(&Start))
      resolve(Root);
  }

  const Roots &roots() const { return Resolved; }

private:
  void resolve(const std::optional<Place> &Root) {
    const auto *Local = dyn_cast_or_null<VarDecl>(
        Root && !Root->Node ? Root->variable() : nullptr);
    if (!Root || !Local || !Locals.isLocal(Local) || Local->isStaticLocal())
      return Resolved.push_back(Root);
    if (!Seen.insert(Local).second)
      return;

    const Roots Onward = Destinations.lookup(Local);
    for (const std::optional<Place> &Next : Onward)
      resolve(Next);
    if (Root->rootOnly().isPlainLocal())
      return;
    for (Expr *Value : Locals.valuesOf(Local)) {
      if (const std::optional<Place> Origin = destinationOf(Context, *Value))
        resolve(Origin);
      else if (Onward.empty() && !isNullPointer(*Value))
        Resolved.push_back(Root);
    }
  }

  const ASTContext &Context;
  const RootsByLocal &Destinations;
  const Variables &Locals;
  llvm::SmallPtrSet<const ValueDecl *, 4> Seen;
  Roots Resolved;
};

} // namespace

static bool isReachable(const Place &Root, const ValueDecl &From,
                        const Variables &Locals) {
  return Root.Node || Locals.isSettledFor(Root.variable(), &From);
}

static std::optional<Place> soleRoot(const Roots &Candidates,
                                     const ValueDecl &Local,
                                     const Variables &Locals) {
  const std::optional<Place> First =
      Candidates.empty() ? std::nullopt : Candidates.front();
  if (!First || First->rootOnly().isPlainLocal())
    return std::nullopt;
  const auto IsFirst = [&](const std::optional<Place> &Other) {
    return Other && Other->hasSameRoot(*First);
  };
  const auto IsThroughSamePointer = [&](const std::optional<Place> &Other) {
    return Other->AfterLoad && Other->Offset == First->Offset;
  };
  if (!isReachable(*First, Local, Locals) || !llvm::all_of(Candidates, IsFirst))
    return std::nullopt;
  return llvm::all_of(Candidates, IsThroughSamePointer) ? First
                                                        : First->rootOnly();
}

Adoptions findAdoptions(Decl &Body) {
  Adoptions Adopted;
  const RootsByLocal Destinations = destinationsIn(Body);
  if (Destinations.empty())
    return Adopted;
  const Variables Locals(Body);
  for (const auto &[Local, Direct] : Destinations) {
    std::optional<Place> Adopter = soleRoot(Direct, *Local, Locals);
    if (!Adopter)
      Adopter = soleRoot(RootResolver(Destinations, Locals, *Local).roots(),
                         *Local, Locals);
    if (Adopter)
      Adopted[Local] = *Adopter;
  }
  return Adopted;
}

Adoptions findAliases(Decl &Body, const Adoptions &Adopted) {
  Adoptions Aliases;
  if (Adopted.empty())
    return Aliases;
  const Variables Locals(Body);
  forEachVariable(Body, [&](VarDecl &Alias) {
    if (!Alias.hasLocalStorage() || Alias.getType()->getPointeeType().isNull())
      return;
    for (Expr *Value : Locals.valuesOf(&Alias)) {
      const std::optional<Place> P = placeOf(Body.getASTContext(), *Value);
      const auto Found =
          P && P->isPlainLocal() ? Adopted.find(P->variable()) : Adopted.end();
      if (Found != Adopted.end() && isReachable(Found->second, Alias, Locals))
        Aliases[&Alias] = Found->second;
    }
  });
  return Aliases;
}

} // namespace numatype
