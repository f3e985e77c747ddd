#include "own/Plan.h"

#include "analyse/Adoptions.h"
#include "analyse/SureReads.h"
#include "analyse/Transfers.h"

#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"

namespace numatype {
using namespace clang;

/// The object expressions that \p S is given to change.
static SmallVector<Expr *, 2> changedOperands(Stmt &S) {
  if (const std::optional<Assignment> Sides = asAssignment(S))
    return {Sides->Left};
  auto *Call = dyn_cast<CallExpr>(&S);
  if (!Call)
    return {};
  SmallVector<Expr *, 2> Changed;
  if (Expr *Receiver = receiverOf(*Call).expression())
    Changed.push_back(Receiver);
  llvm::append_range(Changed, parameterArguments(*Call));
  llvm::erase_if(Changed, [](const Expr *E) {
    return objectType(*E).isNull() || objectType(*E).isConstQualified();
  });
  return Changed;
}

/// Nothing may come between such a call and its return.
static bool isTailCall(const Stmt &S) {
  const auto *Attributed = dyn_cast<AttributedStmt>(&S);
  return Attributed && hasSpecificAttr<MustTailAttr>(Attributed->getAttrs());
}

namespace {

class Planner {
public:
  Planner(Decl &Body, const MayAllocate &Allocates)
      : Context(Body.getASTContext()), Allocates(Allocates),
        Adopted(findAdoptions(Body)), Aliases(findAliases(Body, Adopted)) {
    if (auto *Global = dyn_cast<VarDecl>(&Body))
      claimInitialiser(*Global);
    forEachRoot(Body, [&](StmtRef Root) { plan(Root, /*InScope=*/false); });
    if (auto *Coroutine = dyn_cast_or_null<CoroutineBodyStmt>(Body.getBody()))
      claim(StmtRef::ofChild(*Coroutine, Coroutine->getAllocate()),
            ownerOfFrame(*cast<FunctionDecl>(&Body), Planned));
  }

  Claims take() { return std::move(Planned); }

private:
  /// \p InScope: a numatype::scope in this body overrides the body's owners.
  void plan(StmtRef Code, bool InScope) {
    Stmt &S = *Code.Node;
    if (isTailCall(S))
      return;
    if (auto *Declarations = dyn_cast<DeclStmt>(&S))
      return planDeclarations(*Declarations, InScope);

    if (auto *Block = dyn_cast<CompoundStmt>(&S))
      return planBlock({Block->body_begin(), Block->body_end()}, InScope);

    if (Expr *E = Code.expression()) {
      if (std::exchange(InScope, false))
        claim(Code, CurrentNode());
      claimForChangedLocal(Code);
      claim(Code, ownerOfCreation(*E));
    }
    for (const Claim &OnOperand : claimsOnOperands(Context, S))
      claim(OnOperand.Code, OnOperand.By);
    forEachChild(S, [&](StmtRef Child) { planInTurn(Child, InScope); });
  }

  void planInTurn(StmtRef Code, bool &InScope) {
    plan(Code, InScope);
    InScope |= opensScope(*Code.Node);
  }

  void planBlock(MutableArrayRef<Stmt *> Statements, bool InScope) {
    for (const auto [Index, S] : llvm::enumerate(Statements)) {
      for (const ValueDecl *Local : ReadableUntil.lookup(S))
        Readable.erase(Local);
      if (const auto *Declarations = dyn_cast<DeclStmt>(S))
        for (const Decl *D : Declarations->decls())
          noteIfReadable(dyn_cast<VarDecl>(D),
                         Statements.drop_front(Index + 1));
      planInTurn(StmtRef::at(S), InScope);
    }
  }

  void noteIfReadable(const VarDecl *Local, ArrayRef<Stmt *> Following) {
    const auto Found = Adopted.find(Local);
    if (Found == Adopted.end() ||
        Found->second.AfterLoad == Found->second.rootOnly().AfterLoad)
      return;
    if (const Stmt *Last = lastSureRead(Context, Following, Found->second)) {
      Readable.insert(Local);
      ReadableUntil[Last].push_back(Local);
    }
  }

  void planDeclarations(DeclStmt &Declarations, bool InScope) {
    for (Decl *D : Declarations.decls()) {
      auto *Variable = dyn_cast<VarDecl>(D);
      const StmtRef Value =
          Variable ? StmtRef::ofInitialiser(*Variable) : StmtRef();
      if (!Value.Node)
        continue;
      if (InScope)
        claim(Value, CurrentNode());
      claimInitialiser(*Variable);
      plan(Value, /*InScope=*/false);
    }
  }

  void claimInitialiser(VarDecl &Variable) {
    const StmtRef Value = StmtRef::ofInitialiser(Variable);
    claim(Value, ownerOfInitialiser(Variable));
    claimForAdopter(Value, Adopted, &Variable);
  }

  void claimForChangedLocal(StmtRef Code) {
    if (Adopted.empty())
      return;
    for (Expr *Changed : changedOperands(*Code.Node))
      if (const auto P = placeOf(Context, *Changed))
        if (claimForAdopter(Code, P->isPlainLocal() ? Adopted : Aliases,
                            P->variable()))
          return;
  }

  /// Returns whether \p Local has an adopter.
  bool claimForAdopter(StmtRef Code, const Adoptions &Known,
                       const ValueDecl *Local) {
    const auto Found = Known.find(Local);
    if (Found == Known.end())
      return false;
    claim(Code, Found->second.rootOnly());
    // A member that is still null defers to the object that has it.
    if (Readable.contains(Local))
      claim(Code, Found->second);
    return true;
  }

  void claim(StmtRef Code, const std::optional<Owner> &By) {
    const Expr *E = Code.expression();
    // A bit-field or a vector's element cannot be the result of a mark.
    if (By && E && Code.HeldBy && E->getObjectKind() == OK_Ordinary &&
        Allocates.within(*Code.Node))
      Planned.push_back({Code, *By});
  }

  const ASTContext &Context;
  const MayAllocate &Allocates;
  const Adoptions Adopted, Aliases;
  /// The locals whose adopter is behind a member that is safe to read now.
  llvm::DenseSet<const ValueDecl *> Readable;
  llvm::DenseMap<const Stmt *, SmallVector<const ValueDecl *, 1>> ReadableUntil;
  Claims Planned;
};

} // namespace

Claims planBody(Decl &Body, const MayAllocate &Allocates) {
  const WorkingOn Crash(Body);
  return Allocates.inBody(Body) ? Planner(Body, Allocates).take() : Claims();
}

} // namespace numatype
