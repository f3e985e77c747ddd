#include "check/Report.h"

#include "ast/NumaTypes.h"
#include "own/OwnerArgument.h"
#include "own/Plan.h"
#include "retype/Closure.h"

#include "clang/AST/ExprCXX.h"

namespace numatype {
using namespace clang;

/// A numa<> is often first instantiated deep inside the standard library.
static SourceLocation firstUse(const Unit &Code, const NumaType &Numa) {
  SourceLocation Found;
  for (Decl *Body : Code.userBodies())
    forEachNode(*Body, [&](Stmt &S) {
      const auto *E = dyn_cast<Expr>(&S);
      if (Found.isInvalid() && E &&
          declaresSameEntity(leafOf(E->getType())->getAsCXXRecordDecl(),
                             Numa.Decl))
        Found = E->getExprLoc();
    });
  return Found.isValid() ? Found : Numa.Decl->getPointOfInstantiation();
}

namespace {

/// Finds the allocations in the user's code that one numa<> may be the owner
/// of. Which object a method runs on is known only at run time.
class SiteFinder {
public:
  SiteFinder(const Unit &Code, const MayAllocate &Allocates,
             const PlacedTypes &Types, const NumaType &Numa,
             const Closure &Owned)
      : Allocates(Allocates), Types(Types), Numa(Numa), Owned(Owned) {
    for (Decl *Body : Code.userBodies())
      search(*Body, isMethodOfOwned(*Body));
  }

  ArrayRef<Expr *> sites() const { return Sites.getArrayRef(); }

private:
  bool isMethodOfOwned(const Decl &Body) const {
    const auto *Function = dyn_cast<FunctionDecl>(&Body);
    const auto Owner = Function ? ownerArgumentOf(*Function) : std::nullopt;
    return Owner && Owned.contains(Owner->Object);
  }

  void search(Decl &Body, bool Follows) {
    if (Follows && !Following.insert(&Body).second)
      return;
    const Claims Plan = planBody(Body, Allocates);
    forEachRoot(Body, [&](StmtRef Root) { search(Root, Plan, Follows); });
  }

  void search(StmtRef Code, const Claims &Plan, bool Follows) {
    for (const Claim &C : Plan)
      if (C.Code.HeldBy == Code.HeldBy)
        Follows = ownerFollows(C).value_or(Follows);
    if (Expr *E = Code.expression(); E && Allocates.at(*E))
      addSite(*E, Follows);
    forEachChild(*Code.Node,
                 [&](StmtRef Child) { search(Child, Plan, Follows); });
  }

  void addSite(Expr &E, bool Follows) {
    const FunctionDecl *Callee = calleeOf(E);
    FunctionDecl *Definition = Callee ? definitionOf(*Callee) : nullptr;
    const bool HasReceiver = Callee && ownerArgumentOf(*Callee);
    if (Definition && !isLibraryCode(*Definition) && !isa<CXXNewExpr>(E)) {
      if (Follows && !HasReceiver)
        search(*Definition, /*Follows=*/true);
      return;
    }
    if (auto *Call = dyn_cast<CallExpr>(&E); Call && HasReceiver)
      if (Expr *Receiver = receiverOf(*Call).expression())
        Follows = objectFollows(*Receiver).value_or(Follows);
    // The `new` or the members' constructors are the sites, not these.
    if (Follows && !(isa<CXXConstructExpr>(E) && asNuma(E.getType())))
      Sites.insert(&E);
  }

  /// These three have no answer for an owner that defers, or might.
  std::optional<bool> ownerFollows(const Claim &C) const {
    if (const auto *Where = std::get_if<Place>(&C.By))
      return placeFollows(*Where);
    if (const auto *Computed = std::get_if<ComputedObject>(&C.By))
      return objectFollows(*Computed->Object.expression());
    return false;
  }

  std::optional<bool> objectFollows(Expr &Object) const {
    if (const std::optional<int> Node = Types.nodeOf(Object.getType()))
      return Node == Numa.Node;
    const auto Where = placeOf(Numa.Decl->getASTContext(), Object);
    return Where ? placeFollows(*Where) : std::nullopt;
  }

  std::optional<bool> placeFollows(const Place &Where) const {
    if (Where.Node)
      return Where.Node == Numa.Node;
    if (Where.isPlainLocal())
      return std::nullopt;
    if (const std::optional<int> Node = Types.nodeOf(Where.Root->getType()))
      return Node == Numa.Node;
    const auto *Variable = dyn_cast_or_null<VarDecl>(Where.variable());
    if (Variable && Variable->hasGlobalStorage() && !Where.AfterLoad)
      return false;
    return Owned.contains(Where.Root->getType()) ? std::optional(true)
                                                 : std::nullopt;
  }

  const MayAllocate &Allocates;
  const PlacedTypes &Types;
  const NumaType &Numa;
  const Closure &Owned;
  llvm::DenseSet<const Decl *> Following;
  llvm::SetVector<Expr *> Sites;
};

} // namespace

static void reportMembers(const CXXRecordDecl &Class, int Node,
                          PlacedTypes &Types, Diagnostics &Messages) {
  for (const FieldDecl *Field : Class.fields()) {
    const QualType Written = Field->getType();
    if (isBorrowed(*Field) || !Field->getIdentifier() ||
        Types.nodeOf(Written) || !Types.nodeOf(Types.rewrite(Written, Node)))
      continue;
    Messages.remark(Field->getLocation(),
                    Types.print(typeOfClass(Class)) + "::" + Field->getName() +
                        ": " + Types.print(Written) + " -> " +
                        Types.print(Types.rewrite(Written, Node)));
  }
}

void report(const Unit &Code, const MayAllocate &Allocates, PlacedTypes &Types,
            Diagnostics &Messages) {
  for (const NumaType &Numa : instantiatedNumas(Code.context())) {
    const std::string Name = Types.print(typeOfClass(*Numa.Decl));
    Messages.remark(firstUse(Code, Numa),
                    Name + " is " + describeNode(Numa.Node));
    if (Numa.ownsNothing())
      continue;
    const Closure Owned(Code, Numa.Value);
    for (const CXXRecordDecl *Class : Owned.definitions())
      if (!isLibraryCode(*Class))
        reportMembers(*Class, Numa.Node, Types, Messages);
    const SiteFinder Finder(Code, Allocates, Types, Numa, Owned);
    for (const Expr *Site : Finder.sites())
      Messages.remark(Site->getExprLoc(), "this allocation follows " + Name);
  }
}

} // namespace numatype
