// -fplugin-arg-numatype-report: remarks on each numa<T,k> and make_on<T>, its
// rewritten members, and the allocations in the user's code that follow it.

#include "ast/Operands.h"
#include "ast/OwnerArgument.h"
#include "check/Checks.h"
#include "retype/Closure.h"

namespace numatype {
using namespace clang;

namespace {

/// An object that the program places.
struct Placement {
  std::string Name;
  QualType Value;
  int Node;
  SourceLocation Where;
};

/// Finds the allocations in the user's code that one placed object may be the
/// owner of. Which object a method runs on is known only at run time.
class SiteFinder {
public:
  SiteFinder(const CheckContext &Check, int Node, const Closure &Owned)
      : Check(Check), Node(Node), Owned(Owned) {
    for (Decl *Body : Check.Code.userBodies())
      search(*Body, worksForReceiver(*Body) && Owned.contains(classOf(*Body)));
  }

  ArrayRef<Expr *> sites() const { return Sites.getArrayRef(); }

private:
  using ClaimsByCode = llvm::DenseMap<const Stmt *, SmallVector<Owner, 1>>;

  static const CXXRecordDecl *classOf(const Decl &Body) {
    return dyn_cast<CXXRecordDecl>(Body.getDeclContext());
  }

  void search(Decl &Body, bool Follows) {
    if (Follows && !Following.insert(&Body).second)
      return;
    ClaimsByCode Claimed;
    for (const Claim &C : Check.Planned.of(Body).Claimed)
      llvm::append_range(Claimed[C.Code.Node], C.By);
    Paths Finder(Body, Check.Planned.Callees);
    forEachRoot(Body, [&](StmtRef Root) {
      search(*Root.Node, Claimed, Finder, Follows);
    });
  }

  void search(Stmt &S, const ClaimsByCode &Claimed, Paths &Body, bool Follows) {
    for (const Owner &By : Claimed.lookup(&S))
      Follows = ownerFollows(By, Body).value_or(Follows);
    if (isa<Expr>(S) && Body.Callees.Allocates.at(S))
      addSite(cast<Expr>(S), Body, Follows);
    forEachChild(
        S, [&](StmtRef Child) { search(*Child.Node, Claimed, Body, Follows); });
  }

  void addSite(Expr &E, Paths &Body, bool Follows) {
    const FunctionDecl *Callee = calleeOf(E);
    FunctionDecl *Definition = Callee ? definitionOf(*Callee) : nullptr;
    const bool HasReceiver = Callee && worksForReceiver(*Callee);
    if (Definition && !isLibraryCode(*Definition) && !isa<CXXNewExpr>(E)) {
      if (Follows && !HasReceiver)
        search(*Definition, /*Follows=*/true);
      return;
    }
    if (Expr *Receiver = HasReceiver ? receiverOf(E).expression() : nullptr)
      Follows = objectFollows(*Receiver, Body).value_or(Follows);
    if (isMakeOn(E))
      Follows = Check.Types.nodeOf(E.getType()) == Node;
    // The `new` or the members' constructors are the sites, not these.
    if (Follows && !(isa<CXXConstructExpr>(E) && asNuma(E.getType())))
      Sites.insert(&E);
  }

  /// These three have no answer for an owner that defers, or might.
  std::optional<bool> ownerFollows(const Owner &By, Paths &Body) const {
    Expr *Computed = By.computed().expression();
    if (By.kind() == marks::RegionKind::NotedAddress)
      return objectFollows(*Computed, Body);
    const MaybePath Path = Computed ? Body.ofNodeNumber(*Computed) : By.path();
    if (!Path || Path->NodeBytes != 0)
      return Node == AnyNode;
    if (By.kind() == marks::RegionKind::Caller)
      return std::nullopt;
    return Path->Node || Path->Kind != AccessPath::NoRoot
               ? pathFollows(*Path, Body)
               : false;
  }

  std::optional<bool> objectFollows(Expr &Object, Paths &Body) const {
    if (const std::optional<int> Typed = Check.Types.nodeOf(Object.getType()))
      return Typed == Node;
    const MaybePath Path = Body.of(Object);
    return Path ? pathFollows(*Path, Body) : std::nullopt;
  }

  std::optional<bool> pathFollows(const AccessPath &Path, Paths &Body) const {
    if (Path.Node)
      return Path.Node == Node;
    if (Path.isPlainLocal())
      return std::nullopt;
    if (const auto Typed =
            Path.Root ? Check.Types.nodeOf(Path.Root->getType()) : std::nullopt)
      return Typed == Node;
    if (Path.Kind == AccessPath::Static && !Path.AfterLoad)
      return false;
    const bool IsOwned =
        Path.Root ? mayLeadToOwned(Path.Root->getType())
                  : Owned.contains(classOf(*Body.Body.getNonClosureContext()));
    return IsOwned ? std::optional(true) : std::nullopt;
  }

  /// make_on's result is a smart pointer.
  bool mayLeadToOwned(QualType T) const {
    const auto *Pointer = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
        leafOf(T)->getAsCXXRecordDecl());
    return Owned.contains(T) ||
           (Pointer && Pointer->isInStdNamespace() &&
            isNamed(*Pointer, {"unique_ptr", "shared_ptr"}) &&
            Owned.contains(Pointer->getTemplateArgs()[0].getAsType()));
  }

  const CheckContext &Check;
  const int Node;
  const Closure &Owned;
  llvm::DenseSet<const Decl *> Following;
  llvm::SetVector<Expr *> Sites;
};

} // namespace

/// Each is listed at its first use in the user's code: a numa<> is often first
/// instantiated deep inside the standard library.
static SmallVector<Placement> placementsIn(const CheckContext &Check) {
  llvm::MapVector<std::string, Placement, llvm::StringMap<unsigned>> ByName;
  const auto AddNuma = [&](const NumaType &Numa, SourceLocation Where) {
    const std::string Name = Check.Types.print(typeOfClass(*Numa.Decl));
    ByName.insert({Name,
                   {Name, Numa.ownsNothing() ? QualType() : Numa.Value,
                    Numa.Node, Where}});
  };
  const auto Visit = [&](Stmt &S) {
    auto *E = dyn_cast<Expr>(&S);
    const std::optional<int> Node =
        E ? Check.Types.nodeOf(E->getType()) : std::nullopt;
    if (const auto Numa = Node ? asNuma(leafOf(E->getType())) : std::nullopt) {
      if (Numa->Decl->hasDefinition())
        AddNuma(*Numa, E->getExprLoc());
    } else if (Node && isMakeOn(S)) {
      const QualType Made = typeMadeOnNode(calleeOf(S));
      const std::string Name =
          "make_on<" + Check.Types.print(Made) + ">(" + spellNode(*Node) + ")";
      ByName.insert({Name, {Name, Made, *Node, E->getExprLoc()}});
    }
  };
  for (Decl *Body : Check.Code.userBodies())
    forEachNode(*Body, Visit);
  for (const NumaType &Numa : instantiatedNumas(Check.Code.context()))
    AddNuma(Numa, Numa.Decl->getPointOfInstantiation());
  return llvm::to_vector(llvm::make_second_range(ByName));
}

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

void report(const CheckContext &Check) {
  for (const Placement &Placed : placementsIn(Check)) {
    Check.Messages.remark(Placed.Where,
                          Placed.Name + " is " + describeNode(Placed.Node));
    if (Placed.Value.isNull())
      continue;
    const Closure Owned(Check.Code, Placed.Value);
    for (const CXXRecordDecl *Class : Owned.definitions())
      if (!isLibraryCode(*Class))
        reportMembers(*Class, Placed.Node, Check.Types, Check.Messages);
    const SiteFinder Finder(Check, Placed.Node, Owned);
    for (const Expr *Site : Finder.sites())
      Check.Messages.remark(Site->getExprLoc(),
                            "this allocation follows " + Placed.Name);
  }
}

} // namespace numatype
