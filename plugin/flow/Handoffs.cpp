#include "flow/Handoffs.h"

#include "ast/Handles.h"
#include "ast/Lambdas.h"
#include "ast/Layout.h"
#include "ast/Operands.h"

namespace numatype {
using namespace clang;

ArrayRef<const Decl *> Handoffs::callersOf(const Decl *Body) {
  if (Callers.empty())
    for (Decl *Caller : Code.bodies())
      forEachNode(*Caller, [&](Stmt &S) {
        if (const FunctionDecl *Callee = calleeOf(S))
          Callers[definitionOf(*Callee)].push_back(Caller);
      });
  return Callers[Body];
}

/// A lambda gets to another thread only with its type erased. Then one of the
/// functions that lead to it has no caller that names it, as in std::function.
bool Handoffs::isTask(LambdaExpr &Lambda, const Decl &WrittenIn) {
  llvm::SmallSetVector<const Decl *, 8> Reached;
  for (const FunctionDecl *Operator : callOperatorsOf(Lambda))
    if (Callees.Allocates.inBody(*Operator))
      Reached.insert(Operator);
  constexpr size_t MostCallers = 64;
  for (size_t I = 0; I < std::min(Reached.size(), MostCallers); ++I) {
    // A scope guard's destructor is called, though no statement says so.
    if (Reached[I] == &WrittenIn || isa<CXXDestructorDecl>(Reached[I]))
      continue;
    const ArrayRef<const Decl *> Next = callersOf(Reached[I]);
    if (Next.empty())
      return true;
    Reached.insert(Next.begin(), Next.end());
  }
  return false;
}

static bool canGrow(const Expr &Object) {
  return isMutableObject(Object) && (objectType(Object)->isVoidType() ||
                                     holdsPointers(objectType(Object)));
}

static bool isCallback(const Expr *Operand) {
  const QualType T = Operand->IgnoreParenImpCasts()->getType();
  return T->isFunctionType() || T->isFunctionPointerType() ||
         T->isMemberFunctionPointerType();
}

/// The arguments of \p Call that are addresses of objects that can grow.
static SmallVector<Expr *, 2> addressesGivenTo(Stmt &Call) {
  SmallVector<Expr *, 2> Addresses;
  for (Expr *Argument : argumentsOf(Call)) {
    Expr *Value = Argument->IgnoreImplicit();
    if (Value->isPRValue() && Value->getType()->isObjectPointerType() &&
        canGrow(*Value))
      Addresses.push_back(Value);
  }
  return Addresses;
}

static SmallVector<Expr *, 2> capturedObjects(LambdaExpr &Lambda) {
  SmallVector<Expr *, 2> Objects;
  for (Expr *Capture : Lambda.capture_inits())
    if (Capture && canGrow(*Capture))
      Objects.push_back(Capture);
  return Objects;
}

/// After `auto &rows = local`, the path of `rows` leads into `local`.
static MaybePath throughAliases(MaybePath Path, Paths &Body) {
  constexpr int MostAliases = 4;
  for (int I = 0;
       I < MostAliases && Path && Path->Kind == AccessPath::Reference &&
       !Path->isParameter() && !Path->readsMemory();
       ++I) {
    auto *Alias = cast<VarDecl>(const_cast<ValueDecl *>(Path->Root));
    if (!Alias->hasInit())
      break;
    Path = roughly(Body.of(*Alias->getInit()));
  }
  return Path;
}

Handoffs::Objects Handoffs::at(Stmt &S, Paths &Body) {
  Objects Found;
  const auto Add = [&](const MaybePath &Named) {
    if (const MaybePath Path = throughAliases(Named, Body); Path && !Path->Node)
      Found.push_back(*Path);
  };
  const auto AddFrom = [&](FunctionDecl &Definition) {
    for (const AccessPath &InCallee : by(Definition))
      Add(Body.atCall(InCallee, S));
  };
  if (auto *Lambda = dyn_cast<LambdaExpr>(&S)) {
    const SmallVector<Expr *, 2> Captured = capturedObjects(*Lambda);
    if (Captured.empty())
      return Found;
    if (!isTask(*Lambda, Body.Body)) {
      for (FunctionDecl *Operator : callOperatorsOf(*Lambda))
        AddFrom(*Operator);
      return Found;
    }
    for (Expr *Object : Captured) {
      Add(Body.of(*Object));
      if (Object->isGLValue() && Object->getType()->isPointerType())
        Add(Body.ofPointee(*Object));
    }
  } else if (const FunctionDecl *Callee = calleeOf(S)) {
    const ArrayRef<Expr *> Arguments = argumentsOf(S);
    if (llvm::any_of(Arguments, isCallback))
      for (Expr *Context : addressesGivenTo(S))
        Add(Body.of(*Context));
    if (!isStandardLibrary(*Callee)) {
      if (FunctionDecl *Definition = definitionOf(*Callee))
        AddFrom(*Definition);
    } else if (isNamed(*Callee, {"ref"}) && Arguments.size() == 1 &&
               canGrow(*Arguments.front())) {
      Add(Body.of(*Arguments.front()));
    }
  }
  return Found;
}

/// Those that its caller gave it. A recursive call adds nothing.
Handoffs::Objects Handoffs::by(FunctionDecl &Definition) {
  if (const auto [Known, IsNew] = ByFunction.try_emplace(&Definition); !IsNew)
    return Known->second;
  Objects Given;
  withEnoughStack([&] {
    Paths Body(Definition, Callees);
    forEachNode(Definition, [&](Stmt &S) {
      for (const AccessPath &Path : at(S, Body))
        if ((!Path.Root || Path.isParameter() || Path.isCapture()) &&
            !Path.isPlainLocal() && !llvm::is_contained(Given, Path))
          Given.push_back(Path);
    });
  });
  return ByFunction[&Definition] = Given;
}

static bool isVariadicTemplate(const FunctionDecl &Function) {
  const FunctionTemplateDecl *Template = Function.getPrimaryTemplate();
  return Template && Template->getTemplateParameters()->hasParameterPack();
}

/// `sqlite3_exec(db, query, add_row, &rows)`, or `PartialMatch(text, pattern,
/// &word)`, whose pack becomes callbacks. Either way rewritten code fills them.
Handoffs::Objects Handoffs::resultsOf(Stmt &Call, Paths &Body) {
  const FunctionDecl *Callee = calleeOf(Call);
  if (!Callee || isStandardLibrary(*Callee) ||
      !(isVariadicTemplate(*Callee) ||
        llvm::any_of(argumentsOf(Call), isCallback)) ||
      !soleHandleOf(*Callee->getType()->castAs<FunctionType>()))
    return {};
  Objects Found;
  for (Expr *Address : addressesGivenTo(Call))
    if (const MaybePath Path = Body.of(*Address);
        Path && !isHandle(objectType(*Address)))
      Found.push_back(*Path);
  return Found;
}

} // namespace numatype
