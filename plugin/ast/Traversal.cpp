#include "ast/Traversal.h"

#include "clang/AST/ExprCXX.h"
#include "clang/AST/ExprConcepts.h"
#include "clang/Basic/Stack.h"
#include "clang/Basic/Version.h"

namespace numatype {
using namespace clang;

StmtRef StmtRef::ofChild(Stmt &Parent, const Stmt *Child) {
  for (Stmt *&Pointer : Parent.children())
    if (Pointer == Child)
      return at(Pointer);
  return {};
}

StmtRef StmtRef::ofInitialiser(VarDecl &Variable) {
  if (!Variable.getInit() || Variable.isConstexpr() ||
      (Variable.hasGlobalStorage() && Variable.hasConstantInitialization()))
    return {};
  return at(*Variable.getInitAddress());
}

static void visitIfPresent(StmtRef S, StmtVisitor Visit) {
  if (S.Node)
    Visit(S);
}

void forEachRoot(Decl &Body, StmtVisitor Visit) {
  if (auto *Variable = dyn_cast<VarDecl>(&Body))
    return visitIfPresent(StmtRef::ofInitialiser(*Variable), Visit);
  if (auto *Constructor = dyn_cast<CXXConstructorDecl>(&Body))
    for (CXXCtorInitializer *&Initialiser : Constructor->inits())
      visitIfPresent({Initialiser->getInit(), &Initialiser}, Visit);
  visitIfPresent({Body.getBody(), {}}, Visit);
}

Expr *defaultedExpression(Stmt &S) {
  if (auto *Argument = dyn_cast<CXXDefaultArgExpr>(&S))
    return Argument->getExpr();
  if (auto *Initialiser = dyn_cast<CXXDefaultInitExpr>(&S))
    return Initialiser->getExpr();
  return nullptr;
}

/// The standard library allocates in this branch, though never at run time.
static const Stmt *constantEvaluationBranch(IfStmt &If) {
  if (If.isConsteval())
    return If.isNegatedConsteval() ? If.getElse() : If.getThen();
  const auto *Call =
      dyn_cast<CallExpr>(If.getCond()->IgnoreUnlessSpelledInSource());
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  if (!Callee || !Callee->getIdentifier() ||
      !(Callee->isInStdNamespace() || Callee->getBuiltinID()))
    return nullptr;
  return Callee->getName().ends_with("is_constant_evaluated") ? If.getThen()
                                                              : nullptr;
}

/// What this branch names need not even be defined.
static const Stmt *discardedBranch(IfStmt &If) {
  const auto *Condition = dyn_cast<ConstantExpr>(If.getCond());
  if (!Condition || !Condition->hasAPValueResult())
    return nullptr;
  return Condition->getResultAsAPSInt().isZero() ? If.getThen() : If.getElse();
}

static const Stmt *childThatDoesNotRun(Stmt &Parent) {
  if (auto *If = dyn_cast<IfStmt>(&Parent))
    return If->isConstexpr() ? discardedBranch(*If)
                             : constantEvaluationBranch(*If);
  if (auto *Lambda = dyn_cast<LambdaExpr>(&Parent))
    return Lambda->getBody();
  return nullptr;
}

static Stmt *unlistedChild(Stmt &Parent) {
  if (auto *List = dyn_cast<InitListExpr>(&Parent))
    return List->getArrayFiller();
  if (auto *List = dyn_cast<CXXParenListInitExpr>(&Parent))
    return List->getArrayFiller();
  if (auto *Outlined = dyn_cast<CapturedStmt>(&Parent))
    return Outlined->getCapturedStmt();
  return defaultedExpression(Parent);
}

static void visitChildren(Stmt &Parent, StmtVisitor Visit) {
  if (isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr, CXXTypeidExpr,
          ConstantExpr, RequiresExpr, AsmStmt>(Parent))
    return;
  if (auto *Declarations = dyn_cast<DeclStmt>(&Parent)) {
    for (Decl *D : Declarations->decls())
      if (auto *Variable = dyn_cast<VarDecl>(D))
        visitIfPresent(StmtRef::ofInitialiser(*Variable), Visit);
    return;
  }
  if (auto *Pseudo = dyn_cast<PseudoObjectExpr>(&Parent)) {
    for (Expr *Step : Pseudo->semantics())
      Visit({Step, {}});
    return;
  }
  const Stmt *Skipped = childThatDoesNotRun(Parent);
  for (Stmt *&Child : Parent.children())
    if (Child && Child != Skipped)
      Visit(StmtRef::at(Child));
  visitIfPresent({unlistedChild(Parent), {}}, Visit);
}

void withEnoughStack(llvm::function_ref<void()> Work) {
  runWithSufficientStackSpace([] {}, Work);
}

void forEachChild(Stmt &Parent, StmtVisitor Visit) {
  withEnoughStack([&] { visitChildren(Parent, Visit); });
}

static void visitTree(Stmt &Root, llvm::function_ref<void(Stmt &)> Visit) {
  Visit(Root);
  forEachChild(Root, [&](StmtRef Child) { visitTree(*Child.Node, Visit); });
}

void forEachNode(Decl &Body, llvm::function_ref<void(Stmt &)> Visit) {
  forEachRoot(Body, [&](StmtRef Root) { visitTree(*Root.Node, Visit); });
}

void forEachDeclared(Stmt &S, llvm::function_ref<void(VarDecl &)> Visit) {
  auto *Declarations = dyn_cast<DeclStmt>(&S);
  if (!Declarations)
    return;
  for (Decl *D : Declarations->decls()) {
    if (auto *Variable = dyn_cast<VarDecl>(D))
      Visit(*Variable);
    if (auto *Decomposed = dyn_cast<DecompositionDecl>(D))
#if CLANG_VERSION_MAJOR >= 21
      for (const BindingDecl *Binding : Decomposed->flat_bindings())
#else
      for (const BindingDecl *Binding : Decomposed->bindings())
#endif
        if (VarDecl *Holder = Binding->getHoldingVar())
          Visit(*Holder);
  }
}

void forEachVariable(Decl &Body, llvm::function_ref<void(VarDecl &)> Visit) {
  if (auto *Global = dyn_cast<VarDecl>(&Body))
    Visit(*Global);
  forEachNode(Body, [&](Stmt &S) { forEachDeclared(S, Visit); });
}

bool anyUnthrown(Stmt &Root, llvm::function_ref<bool(Stmt &)> Matches) {
  if (isa<CXXThrowExpr>(Root))
    return false;
  bool Found = Matches(Root);
  forEachChild(Root, [&](StmtRef Child) {
    Found = Found || anyUnthrown(*Child.Node, Matches);
  });
  return Found;
}

} // namespace numatype
