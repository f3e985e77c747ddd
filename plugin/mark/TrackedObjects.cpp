#include "mark/TrackedObjects.h"

#include "Marks.h"
#include "ast/Layout.h"
#include "mark/FunctionLabels.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

namespace numatype {
using namespace clang;

static std::string trackLabel(const NumaPart &Part) {
  return (marks::Track + Twine(Part.Offset) + ":" + Twine(Part.Size) + ":" +
          Twine(Part.Type.Node))
      .str();
}

/// Returns whether any part of \p Variable needs it.
static bool annotateParts(VarDecl &Variable) {
  if (Variable.isConstexpr())
    return false;
  ASTContext &Context = Variable.getASTContext();
  const bool RunsNoConstructor =
      Variable.hasGlobalStorage() && Variable.hasConstantInitialization();
  bool Annotated = false;
  for (const NumaPart &Part : numaParts(Context, Variable.getType())) {
    const bool HasTracker = !Part.Type.Decl->hasTrivialDestructor();
    if (!cannotTrackItself(Part.Type) && !(HasTracker && RunsNoConstructor))
      continue;
    Variable.addAttr(
        AnnotateAttr::CreateImplicit(Context, trackLabel(Part), nullptr, 0));
    Annotated = true;
  }
  return Annotated;
}

static bool isVacuouslyInitialised(const VarDecl &Local) {
  const auto *Construct = dyn_cast_or_null<CXXConstructExpr>(Local.getInit());
  return !Local.hasInit() ||
         (Construct && Construct->getConstructor()->isTrivial() &&
          Construct->getNumArgs() == 0);
}

/// A cleanup may be neither jumped into nor left by a guaranteed tail call.
static bool canHaveCleanup(const VarDecl &Local, Decl &Body) {
  bool Possible = !Local.hasAttr<CleanupAttr>();
  const SourceManager &Sources = Local.getASTContext().getSourceManager();
  forEachNode(Body, [&](Stmt &S) {
    if (isa<LabelStmt, SwitchCase>(S) && isVacuouslyInitialised(Local))
      Possible &= Sources.isBeforeInTranslationUnit(S.getBeginLoc(),
                                                    Local.getLocation());
    else if (const auto *Attributed = dyn_cast<AttributedStmt>(&S))
      Possible &= !hasSpecificAttr<MustTailAttr>(Attributed->getAttrs());
  });
  return Possible;
}

static void markVariable(VarDecl &Variable, Decl &Body, MarkBuilder &Marks) {
  if (!Variable.isThisDeclarationADefinition() ||
      numaParts(Variable.getASTContext(), Variable.getType()).empty())
    return;
  if (Variable.hasGlobalStorage())
    annotateParts(Variable);
  else if (canHaveCleanup(Variable, Body) && annotateParts(Variable))
    Marks.untrackAtExit(Variable);
}

/// Virtual bases are constructed before the base that does the tracking.
static void markConstructor(CXXConstructorDecl &Constructor) {
  const CXXRecordDecl &Class = *Constructor.getParent();
  if (!asNuma(&Class) || Class.getNumVBases() == 0 ||
      Class.hasTrivialDestructor())
    return;
  const QualType Whole = Constructor.getFunctionObjectParameterType();
  addLabel(Constructor,
           trackLabel(numaParts(Class.getASTContext(), Whole).front()));
}

void markLoans(ArrayRef<Loan> Lent, Decl &Body, MarkBuilder &Marks) {
  // A computed goto runs no cleanup, so the loan would never end.
  bool HasComputedGoto = false;
  if (!Lent.empty())
    forEachNode(Body,
                [&](Stmt &S) { HasComputedGoto |= isa<IndirectGotoStmt>(S); });
  if (HasComputedGoto)
    return;
  llvm::SmallPtrSet<const VarDecl *, 4> Reclaimed;
  for (const Loan &Each : Lent)
    if (canHaveCleanup(*Each.Local, Body) &&
        Reclaimed.insert(Each.Local).second)
      Marks.untrackAtExit(*Each.Local);
  // A loan for life goes outermost, so that it is the one to be made.
  for (const auto Term : {marks::LoanTerm::Step, marks::LoanTerm::Life})
    for (const Loan &Each : Lent)
      if (Each.Term == Term && Reclaimed.contains(Each.Local))
        Marks.mark(Each);
}

void markTrackedObjects(Decl &Body, MarkBuilder &Marks) {
  if (auto *Constructor = dyn_cast<CXXConstructorDecl>(&Body))
    markConstructor(*Constructor);
  forEachVariable(
      Body, [&](VarDecl &Variable) { markVariable(Variable, Body, Marks); });
}

} // namespace numatype
