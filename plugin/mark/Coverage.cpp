#include "mark/Coverage.h"

#include "ast/Elements.h"
#include "ast/NumaTypes.h"
#include "ast/Operands.h"
#include "ast/OwnerArgument.h"
#include "retype/PlacedTypes.h"

namespace numatype {
using namespace clang;

/// The types of what \p Body makes, if it has a scope to make them in.
static void addMadeInScope(Decl &Body, SmallVectorImpl<QualType> &Roots) {
  bool HasScope = false;
  forEachNode(Body, [&](Stmt &S) {
    HasScope |= opensScope(S);
    if (HasScope && isa<CXXConstructExpr, CXXNewExpr, CallExpr>(S) &&
        cast<Expr>(S).isPRValue())
      Roots.push_back(cast<Expr>(S).getType());
  });
}

static SmallVector<QualType> placeableRoots(const Unit &Code) {
  SmallVector<QualType> Roots;
  for (const NumaType &Numa : instantiatedNumas(Code.context()))
    if (!Numa.ownsNothing())
      Roots.push_back(Numa.Value);
  for (const CXXRecordDecl *Class : Code.classes())
    if (isMarkedPlaceable(*Class))
      Roots.push_back(typeOfClass(*Class));
  // A class that is chosen a node at run time is in no numa<>.
  for (const FunctionDecl *Function : Code.functions())
    for (const QualType Made :
         {typeMadeOnNode(Function),
          typeStripedBy(dyn_cast<CXXRecordDecl>(Function->getDeclContext()))})
      if (!Made.isNull())
        Roots.push_back(Made);
  for (Decl *Body : Code.userBodies())
    addMadeInScope(*Body, Roots);
  return Roots;
}

Coverage::Coverage(const Unit &Code, RewriteScope Scope)
    : Code(Code), Scope(Scope), Placeable(Code, placeableRoots(Code)) {
  if (Scope == RewriteScope::Closure)
    addMethodsAndCallees();
}

bool Coverage::isPlaceable(QualType T) const {
  return Placeable.contains(T) || numaBehind(leafOf(T));
}

/// The callees too, so that a global that they change answers for itself.
void Coverage::addMethodsAndCallees() {
  for (const FunctionDecl *Function : Code.functions())
    if (const auto Owner = ownerArgumentOf(*Function))
      if (isPlaceable(Owner->Object))
        Working.insert(Function);
  for (size_t Next = 0; Next < Working.size(); ++Next)
    if (FunctionDecl *Definition = definitionOf(*Working[Next]))
      forEachNode(*Definition, [&](Stmt &S) {
        if (const FunctionDecl *Callee = calleeOf(S))
          Working.insert(Callee->getCanonicalDecl());
      });
}

bool Coverage::coversCalls(const FunctionDecl &Function) const {
  return Scope == RewriteScope::Target ||
         Working.contains(Function.getCanonicalDecl());
}

bool Coverage::coversBody(Decl &Body) const {
  const auto *Function = dyn_cast<FunctionDecl>(&Body);
  if (Scope == RewriteScope::Target || (Function && coversCalls(*Function)))
    return true;
  bool Covered = false;
  forEachNode(Body, [&](Stmt &S) {
    if (const auto *E = dyn_cast<Expr>(&S))
      Covered = Covered || isPlaceable(E->getType()) ||
                isOurs(E->getType()->getAsCXXRecordDecl(), "scope");
  });
  return Covered;
}

/// A library's class is in many closures and most units, so is not checked.
static void addName(const CXXRecordDecl *Class, std::set<std::string> &Names) {
  if (!Class || !Class->isExternallyVisible() || Class->isLambda() ||
      isLibraryCode(*Class))
    return;
  const ASTContext &Context = Class->getASTContext();
  Names.insert(typeOfClass(*Class).getCanonicalType().getAsString(
      Context.getPrintingPolicy()));
}

marks::UnitCoverage Coverage::summarise(const MayAllocate &Allocates) const {
  marks::UnitCoverage Summary;
  Summary.IsPartial = Scope == RewriteScope::Closure;
  Summary.PlacesAnything = !Placeable.definitions().empty();
  for (const CXXRecordDecl *Class : Placeable.definitions())
    addName(Class, Summary.Placed);
  if (!Summary.IsPartial)
    return Summary;

  llvm::SetVector<const CXXRecordDecl *> Used;
  for (Decl *Body : Code.userBodies())
    if (Allocates.inBody(*Body) &&
        (Body->isUsed() || Code.context().DeclMustBeEmitted(Body)))
      forEachNode(*Body, [&](Stmt &S) {
        if (const auto *Member = dyn_cast<MemberExpr>(&S))
          Used.insert(
              leafOf(Member->getBase()->getType())->getAsCXXRecordDecl());
      });
  for (const CXXRecordDecl *Class : Used)
    if (!Placeable.contains(Class))
      addName(Class, Summary.Unguarded);
  return Summary;
}

} // namespace numatype
