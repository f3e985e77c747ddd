#include "analyse/Sinks.h"

#include "analyse/Place.h"
#include "analyse/Transfers.h"
#include "ast/Layout.h"
#include "ast/Traversal.h"
#include "ast/Unit.h"

#include "clang/AST/ASTLambda.h"
#include "llvm/ADT/MapVector.h"

namespace numatype {
using namespace clang;

/// The library's functions that are a store into their first argument.
static bool storesIntoFirst(const FunctionDecl &Function) {
  if (!Function.getIdentifier() || isa<CXXMethodDecl>(Function))
    return false;
  const StringRef Name = Function.getName();
  return Function.isInStdNamespace()
             ? isNamed(Function, {"exchange", "construct_at"}) ||
                   Name.starts_with("atomic_")
             : Name.starts_with("__sync_");
}

static SmallVector<Sink, 1> intoFirst(ArrayRef<Expr *> Operands) {
  SmallVector<Sink, 1> Found;
  for (size_t Index = 1; Index < Operands.size(); ++Index)
    Found.push_back({Operands[Index], Operands.front()});
  return Found;
}

static bool isChangeable(const ParmVarDecl *Parameter) {
  const QualType Target = Parameter->getType()->getPointeeType();
  return !Target.isNull() && !Target.isConstQualified() &&
         holdsPointers(Target);
}

static bool isPointerVariable(const Expr *Argument) {
  const auto *Name =
      dyn_cast<DeclRefExpr>(Argument->IgnoreUnlessSpelledInSource());
  return Name && !isa<ParmVarDecl>(Name->getDecl()) &&
         isPointerLike(Name->getType());
}

static bool isOwningValue(const Expr *Argument) {
  return !Argument->isLValue() && Argument->getType().isDestructedType();
}

/// Spares most calls a look at the callee's body.
static bool mayHaveSinks(CallExpr &Call, const FunctionDecl &Callee) {
  if (isLibraryCode(Callee) ||
      Callee.getNumParams() != parameterArguments(Call).size())
    return false;
  if (isa<CXXMemberCallExpr>(Call))
    return llvm::any_of(Call.arguments(), isPointerVariable) ||
           (cast<CXXMethodDecl>(Callee).isConst() &&
            llvm::any_of(Call.arguments(), isOwningValue));
  return Callee.getNumParams() > 1 &&
         llvm::any_of(Callee.parameters(), isChangeable);
}

static Expr *argumentFor(const ValueDecl *Variable, CallExpr &Call) {
  const auto *Parameter = dyn_cast_or_null<ParmVarDecl>(Variable);
  // A lambda may name the parameters of the function around it.
  if (!Parameter || !declaresSameEntity(cast<Decl>(Parameter->getDeclContext()),
                                        Call.getDirectCallee()))
    return nullptr;
  return parameterArguments(Call)[Parameter->getFunctionScopeIndex()];
}

/// The operand of \p Call that a \p Destination in the callee is reached from.
static Expr *operandBehind(const ASTContext &Context, Expr &Destination,
                           CallExpr &Call) {
  const std::optional<Place> P = placeOf(Context, Destination);
  if (!P || !P->Root || P->isPlainLocal())
    return nullptr;
  if (isa<CXXThisExpr>(P->Root))
    return isLambdaCallOperator(Call.getDirectCallee())
               ? nullptr
               : receiverOf(Call).expression();
  return argumentFor(P->variable(), Call);
}

SmallVector<Sink, 1> sinksAt(Stmt &S) {
  if (auto *Atomic = dyn_cast<AtomicExpr>(&S))
    return intoFirst({Atomic->getSubExprs(), Atomic->getNumSubExprs()});
  auto *Call = dyn_cast<CallExpr>(&S);
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  if (Callee && storesIntoFirst(*Callee))
    return intoFirst(parameterArguments(*Call));
  FunctionDecl *Definition =
      Callee && mayHaveSinks(*Call, *Callee) ? definitionOf(*Callee) : nullptr;
  if (!Definition)
    return {};

  llvm::SmallMapVector<Expr *, Expr *, 2> Keepers;
  forEachNode(*Definition, [&](Stmt &Step) {
    for (const Transfer &T : transfersAt(Step)) {
      const auto *Name = dyn_cast<DeclRefExpr>(T.Source->IgnoreParenImpCasts());
      Expr *Kept = Name ? argumentFor(Name->getDecl(), *Call) : nullptr;
      if (!Kept || T.goesToBorrowedMember())
        continue;
      Expr *Keeper =
          operandBehind(Definition->getASTContext(), *T.Destination, *Call);
      if (Keepers.try_emplace(Kept, Keeper).first->second != Keeper)
        Keepers[Kept] = nullptr;
    }
  });

  SmallVector<Sink, 1> Found;
  for (const auto [Kept, Keeper] : Keepers)
    if (Keeper && Keeper != Kept)
      Found.push_back({Kept, Keeper});
  return Found;
}

} // namespace numatype
