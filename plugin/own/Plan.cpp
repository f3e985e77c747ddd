#include "own/Plan.h"

#include "ast/NumaTypes.h"

#include "clang/AST/Attr.h"
#include "clang/AST/StmtCXX.h"

namespace numatype {
using namespace clang;

/// Nothing may come between such a call and its return.
static bool isTailCall(const Stmt &S) {
  const auto *Attributed = dyn_cast<AttributedStmt>(&S);
  return Attributed && hasSpecificAttr<MustTailAttr>(Attributed->getAttrs());
}

/// A bit-field or a vector's element cannot be the result of a mark.
static bool canBeMarked(StmtRef Code) {
  return Code.HeldBy && Code.expression()->getObjectKind() == OK_Ordinary;
}

namespace {

/// What surrounds a piece of code.
struct Around {
  /// Whether a numatype::scope of this body does.
  bool IsInScope = false;
  bool IsInExpression = false;
  /// The full expression.
  StmtRef Step;
  /// The nearest claim, as an index into the plan.
  std::optional<size_t> Nearest;
};

class Planner {
public:
  Planner(Decl &Body, Summaries &Callees, MayFree &Frees, Handoffs &Handed,
          Plan &Made)
      : Allocates(Callees.Allocates), Values(Body, Callees), Ask(Values, Frees),
        Handed(Handed), Made(Made) {
    if (auto *Global = dyn_cast<VarDecl>(&Body)) {
      planVariable(*Global, {});
      return;
    }
    forEachRoot(Body, [&](StmtRef Root) { plan(Root, {}); });
    if (auto *Coroutine = dyn_cast<CoroutineBodyStmt>(Body.getBody())) {
      const StmtRef Frame =
          StmtRef::ofChild(*Coroutine, Coroutine->getAllocate());
      Around Nothing;
      claim({Frame, Ask.ofFrame(*Frame.Node, Made.Claimed)}, Nothing);
    }
  }

private:
  void plan(StmtRef Code, Around Here) {
    Stmt &S = *Code.Node;
    if (isTailCall(S))
      return;
    if (auto *Declarations = dyn_cast<DeclStmt>(&S)) {
      for (Decl *D : Declarations->decls())
        if (auto *Variable = dyn_cast<VarDecl>(D))
          planVariable(*Variable, Here);
      return;
    }
    if (isa<Expr>(S) && !Here.Step.Node)
      Here.Step = Code;
    if (isa<CallExpr, CXXConstructExpr, LambdaExpr>(S)) {
      lend(Handed.at(S, Values.paths()), marks::LoanTerm::Life, Here);
      lend(Handed.resultsOf(S, Values.paths()), marks::LoanTerm::Step, Here);
    }
    if (isa<Expr>(S) && Allocates.within(S))
      claimExpression(Code, Here);
    for (Claim &OnOperand : Ask.onOperands(S))
      if (!OnOperand.By.empty() && OnOperand.Code.HeldBy)
        Pending.try_emplace(OnOperand.Code.HeldBy, std::move(OnOperand));
    forEachChild(S, [&](StmtRef Child) {
      plan(Child, Here);
      Here.IsInScope |= opensScope(*Child.Node);
    });
  }

  void claimExpression(StmtRef Code, Around &Here) {
    Expr &E = *Code.expression();
    enterExpression(Code, Here);
    if (const auto FromParent = Pending.find(Code.HeldBy);
        FromParent != Pending.end())
      claim(FromParent->second, Here);
    for (const ValueDecl *Grown : Ask.localsGrownBy(E))
      if (claimForLocal(Code, *Grown, Ask.ofGrown(*Grown, E), Here))
        break;
    if (!Here.Nearest || nearest(Here) == Owners{Owner::caller()})
      claim({Code, Ask.ofSelfLinking(E), /*YieldsToScope=*/true}, Here);
    claim({Code, Ask.ofIndirectCall(E)}, Here);
    claim({Code, Rule::ofCreation(E)}, Here);
  }

  void lend(const Handoffs::Objects &Handed, marks::LoanTerm Term,
            const Around &Here) {
    Stmt &Step = *Here.Step.Node;
    for (const AccessPath &Object : Handed) {
      VarDecl *Local = Ask.lendable(Object, Step);
      const auto IsSame = [&](const Loan &Earlier) {
        return Earlier.Step.Node == &Step && Earlier.Local == Local &&
               Earlier.Term == Term;
      };
      if (!Local || !canBeMarked(Here.Step) || llvm::any_of(Made.Lent, IsSame))
        continue;
      Owners By = Ask.ofGrown(*Local, Step);
      if (Here.IsInScope) {
        llvm::erase(By, Owner::caller());
        for (Owner &Keeper : By)
          Keeper = Keeper.onlyIfPlaced();
        By.insert(By.begin(), Owner::currentNode());
      }
      Made.Lent.push_back({Here.Step, Local, Term, std::move(By)});
    }
  }

  /// A scope in this body overrides the body's owners.
  void enterExpression(StmtRef Code, Around &Here) {
    if (!std::exchange(Here.IsInExpression, true) && Here.IsInScope)
      claim({Code, {Owner::currentNode()}}, Here);
  }

  void planVariable(VarDecl &Variable, Around Here) {
    const StmtRef Value = StmtRef::ofInitialiser(Variable);
    if (!Value.Node)
      return;
    if (Allocates.within(*Value.Node)) {
      enterExpression(Value, Here);
      const Owners Own = Rule::ofInitialiser(Variable);
      claim({Value, Own}, Here);
      if (Own.empty() && Variable.hasLocalStorage())
        claimForLocal(Value, Variable, Ask.ofLocal(Variable, *Value.Node),
                      Here);
    }
    plan(Value, Here);
  }

  bool claimForLocal(StmtRef Code, const ValueDecl &Local, const Owners &By,
                     Around &Here) {
    if (By.empty() && !Here.IsInScope)
      Made.Unadopted.insert(&Local);
    claim({Code, By, /*YieldsToScope=*/true}, Here);
    return !By.empty();
  }

  const Owners &nearest(const Around &Here) const {
    return Made.Claimed[*Here.Nearest].By;
  }

  void claim(Claim C, Around &Here) {
    if (C.By.empty() || !canBeMarked(C.Code))
      return;
    if (Here.IsInScope && C.By.back() == Owner::caller())
      return;
    if (Here.IsInScope && C.YieldsToScope)
      for (Owner &Keeper : C.By)
        Keeper = Keeper.onlyIfPlaced();
    // Each link of `text.append(a).append(b)` would claim the rest again.
    if (Here.Nearest && nearest(Here) == C.By)
      return;
    Here.Nearest = Made.Claimed.size();
    Made.Claimed.push_back(std::move(C));
  }

  const MayAllocate &Allocates;
  Flows Values;
  Rule Ask;
  Handoffs &Handed;
  Plan &Made;
  /// Claims on code that has not been reached yet.
  llvm::DenseMap<StmtRef::Holder, Claim> Pending;
};

} // namespace

const Plan &Plans::of(Decl &Body) {
  std::unique_ptr<Plan> &Made = ByBody[&Body];
  if (Made)
    return *Made;
  Made = std::make_unique<Plan>();
  const WorkingOn Crash(Body);
  if (Callees.Allocates.inBody(Body))
    Planner(Body, Callees, Frees, Handed, *Made);
  return *Made;
}

} // namespace numatype
