#include "flow/Scopes.h"

#include "ast/Traversal.h"

#include "clang/AST/StmtOpenMP.h"

namespace numatype {
using namespace clang;

Scopes::Scopes(Decl &Body) {
  forEachRoot(Body, [&](StmtRef Root) { visit(*Root.Node, nullptr, {}); });
}

static void enterDirective(Scopes::Region &In, OpenMPDirectiveKind Kind) {
  In.IsDeferred |=
      isOpenMPTaskingDirective(Kind) || isOpenMPTargetExecutionDirective(Kind);
  In.IsParallelLoop =
      isOpenMPParallelDirective(Kind) && isOpenMPLoopDirective(Kind);
}

void Scopes::visit(Stmt &S, Stmt *Step, Scopes::Region In) {
  if (!Step && isa<Expr, DeclStmt, ReturnStmt>(S))
    Step = &S;
  const size_t Outside = InScope.size();
  const auto Declare = [&](const VarDecl &Variable) {
    InScope.push_back(&Variable);
    Positions[&Variable] = {++Now, ~0U, Step, In};
  };
  Position Own{++Now, 0, Step, In};
  if (auto *Handler = dyn_cast<CXXCatchStmt>(&S);
      Handler && Handler->getExceptionDecl())
    Declare(*Handler->getExceptionDecl());
  if (auto *Outlined = dyn_cast<CapturedStmt>(&S))
    In.Outlined = Outlined;
  if (auto *Directive = dyn_cast<OMPExecutableDirective>(&S))
    enterDirective(In, Directive->getDirectiveKind());
  Deepest = std::max(Deepest, ++Depth);
  if (!defaultedExpression(S))
    forEachChild(S, [&](StmtRef Child) { visit(*Child.Node, Step, In); });
  --Depth;
  forEachDeclared(S, Declare);
  Own.End = ++Now;
  Positions.try_emplace(&S, Own);
  // A declaration that has a label is still its block's.
  while (!isa<DeclStmt, LabelStmt, SwitchCase>(S) && InScope.size() > Outside)
    Positions[InScope.pop_back_val()].End = Now;
}

const Scopes::Position *Scopes::of(const Stmt &Node) const {
  const auto Found = Positions.find(&Node);
  return Found == Positions.end() ? nullptr : &Found->second;
}

const Scopes::Position *Scopes::of(const ValueDecl *Variable) const {
  const auto Found = Positions.find(dyn_cast_or_null<VarDecl>(Variable));
  return Found == Positions.end() ? nullptr : &Found->second;
}

Stmt *Scopes::stepOf(const Stmt &Node) const {
  const Position *Found = of(Node);
  return Found ? Found->Step : nullptr;
}

static bool captures(const CapturedStmt *Outlined, const ValueDecl *Root) {
  return Outlined &&
         llvm::any_of(Outlined->captures(),
                      [&](const CapturedStmt::Capture &C) {
                        if (C.capturesVariable() || C.capturesVariableByCopy())
                          return declaresSameEntity(C.getCapturedVar(), Root);
                        return C.capturesThis() && !Root;
                      });
}

bool Scopes::canName(const AccessPath &Path, const Position &Site) const {
  const Position *Declared = of(Path.Root);
  if (Declared && !Declared->contains(Site))
    return false;
  if (Path.Kind == AccessPath::Static)
    return true;
  // What was not seen to be declared is not taken to exist.
  const bool IsGiven = !Path.Root || Path.isCapture() || Path.isParameter();
  if (!Declared && !IsGiven)
    return false;
  return Site.In.Outlined == (Declared ? Declared->In.Outlined : nullptr) ||
         captures(Site.In.Outlined, Path.Root);
}

bool Scopes::isCaptured(const AccessPath &Path, const Position &Site) const {
  return Path.isCapture() || captures(Site.In.Outlined, Path.Root);
}

} // namespace numatype
