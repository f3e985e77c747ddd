#include "analyse/Variables.h"

#include "analyse/Transfers.h"
#include "ast/Layout.h"
#include "ast/Traversal.h"

namespace numatype {
using namespace clang;

Variables::Variables(Decl &Body) {
  forEachRoot(Body, [&](StmtRef Root) { visit(*Root.Node); });
}

void Variables::visit(Stmt &S) {
  const size_t Outside = InScope.size();
  record(S);
  forEachChild(S, [&](StmtRef Child) { visit(*Child.Node); });
  while (!isa<DeclStmt>(S) && InScope.size() > Outside)
    Histories[InScope.pop_back_val()].Ended = ++Now;
}

void Variables::recordCaptures(LambdaExpr &Lambda) {
  // A generic lambda's body is only a template.
  std::optional<Variables> Inside;
  if (!Lambda.isGenericLambda())
    Inside.emplace(*Lambda.getCallOperator());
  for (Expr *Capture : Lambda.capture_inits())
    if (const auto *Name = dyn_cast_or_null<DeclRefExpr>(Capture))
      if (!Inside || !Inside->isNeverChanged(Name->getDecl()))
        recordChange(*Capture);
}

void Variables::record(Stmt &S) {
  ++Now;
  if (auto *Declarations = dyn_cast<DeclStmt>(&S)) {
    for (Decl *D : Declarations->decls())
      if (auto *Variable = dyn_cast<VarDecl>(D))
        declare(*Variable);
  } else if (const std::optional<Assignment> Sides = asAssignment(S)) {
    if (History *Changed = recordChange(*Sides->Left))
      Changed->Values.push_back(Sides->Right);
  } else if (auto *Unary = dyn_cast<UnaryOperator>(&S)) {
    recordChange(*Unary->getSubExpr());
  } else if (auto *Call = dyn_cast<CallExpr>(&S)) {
    if (Expr *Receiver = receiverOf(*Call).expression())
      recordChange(*Receiver);
    for (Expr *Argument : parameterArguments(*Call))
      recordChange(*Argument);
  } else if (auto *Lambda = dyn_cast<LambdaExpr>(&S)) {
    recordCaptures(*Lambda);
  }
}

void Variables::declare(ValueDecl &Declared) {
  InScope.push_back(&Declared);
  Histories[&Declared].Declared = ++Now;
  if (auto *Variable = dyn_cast<VarDecl>(&Declared))
    if (Expr *Initialiser = Variable->getInit())
      Histories[&Declared].Values.push_back(Initialiser);
  if (auto *Decomposed = dyn_cast<DecompositionDecl>(&Declared))
    for (BindingDecl *Binding : Decomposed->bindings())
      declare(*Binding);
}

/// Only a pointer can change what it stands for. Any other variable is the
/// same object for life.
Variables::History *Variables::recordChange(Expr &Object) {
  const auto *Name = dyn_cast<DeclRefExpr>(Object.IgnoreParenImpCasts());
  if (!Name || !Object.isGLValue() || Object.getType().isConstQualified() ||
      !isPointerLike(Name->getType()))
    return nullptr;
  History &Changed = Histories[Name->getDecl()];
  Changed.LastChanged = Now;
  return &Changed;
}

bool Variables::isLocal(const ValueDecl *Variable) const {
  return Histories.lookup(Variable).Declared != 0;
}

bool Variables::isSettledFor(const ValueDecl *Root,
                             const ValueDecl *Local) const {
  const History OfRoot = Histories.lookup(Root);
  const unsigned Start = Histories.lookup(Local).Declared;
  return std::max(OfRoot.Declared, OfRoot.LastChanged) < Start &&
         Start < OfRoot.Ended;
}

bool Variables::isNeverChanged(const ValueDecl *Variable) const {
  return Histories.lookup(Variable).LastChanged == 0;
}

SmallVector<Expr *, 2> Variables::valuesOf(const ValueDecl *Variable) const {
  return Histories.lookup(Variable).Values;
}

} // namespace numatype
