#include "flow/MayAllocate.h"

#include "ast/Lambdas.h"
#include "ast/Operands.h"
#include "ast/Signatures.h"

#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"

namespace numatype {
using namespace clang;

static bool indirectCallMayAllocate(const CallExpr &Call) {
  const Expr *Callee = Call.getCallee()->IgnoreParens();
  if (isa<CXXPseudoDestructorExpr>(Callee))
    return false;
  // A pointer to a method, or a block, may reach anything through its object.
  if (!Callee->getType()->isFunctionPointerType())
    return true;
  const auto &Signature =
      *Callee->getType()->getPointeeType()->castAs<FunctionType>();
  return canHandMemoryBack(Signature) || constHandleGrownBy(Signature);
}

MayAllocate::MayAllocate(const Unit &Code) {
  llvm::DenseMap<const Decl *, SmallVector<const Decl *, 2>> Callers;
  SmallVector<const Decl *> Found;
  for (Decl *Body : Code.bodies()) {
    const WorkingOn Crash(*Body);
    // `at` knows no bodies yet; what it cannot tell spreads to callers below.
    const auto Allocates = [&](Stmt &S) {
      const FunctionDecl *Callee = calleeOf(S);
      if (const Decl *Definition = Callee ? definitionOf(*Callee) : nullptr)
        if (!isExemptFromOwners(*Callee))
          Callers[Definition].push_back(Body);
      // What a task allocates in the body's locals is the body's doing.
      if (auto *Lambda = dyn_cast<LambdaExpr>(&S);
          Lambda && Lambda->capture_size() != 0)
        for (const FunctionDecl *Operator : callOperatorsOf(*Lambda))
          Callers[Operator].push_back(Body);
      return at(S);
    };
    forEachRoot(*Body, [&](StmtRef Root) {
      if (anyUnthrown(*Root.Node, Allocates))
        Found.push_back(Body);
    });
  }
  while (!Found.empty())
    if (const Decl *Body = Found.pop_back_val(); Bodies.insert(Body).second)
      llvm::append_range(Found, Callers.lookup(Body));
}

bool MayAllocate::byCalling(const FunctionDecl &Function) const {
  const FunctionDecl *Definition = definitionOf(Function);
  const bool Allocates = Definition && !Definition->isWeak()
                             ? inBody(*Definition)
                             : declarationMayAllocate(Function);
  return Allocates && !isExemptFromOwners(Function);
}

bool MayAllocate::byDispatching(const CXXMethodDecl &Method) {
  return !isExemptFromOwners(Method) && declarationMayAllocate(Method);
}

bool MayAllocate::at(Stmt &S) const {
  if (const auto *Call = dyn_cast<CallExpr>(&S)) {
    if (!Call->getDirectCallee())
      return indirectCallMayAllocate(*Call);
    if (const CXXMethodDecl *Method = dispatchedMethod(S))
      if (byDispatching(*Method))
        return true;
  }
  const FunctionDecl *Callee = calleeOf(S);
  return Callee && byCalling(*Callee);
}

bool MayAllocate::within(Stmt &S) const {
  if (const auto Found = Within.find(&S); Found != Within.end())
    return Found->second;
  bool Allocates = at(S);
  if (!isa<CXXThrowExpr>(S))
    forEachChild(S, [&](StmtRef Child) {
      Allocates = Allocates || within(*Child.Node);
    });
  return Within[&S] = Allocates;
}

} // namespace numatype
