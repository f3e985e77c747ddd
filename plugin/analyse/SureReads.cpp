#include "analyse/SureReads.h"

#include "analyse/Transfers.h"
#include "ast/Traversal.h"

#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"

namespace numatype {
using namespace clang;

/// The one child of a choice or loop that always runs; null for other code.
static Stmt *conditionOf(Stmt &S) {
  if (auto *If = dyn_cast<IfStmt>(&S))
    return If->getCond();
  if (auto *While = dyn_cast<WhileStmt>(&S))
    return While->getCond();
  if (auto *Choice = dyn_cast<ConditionalOperator>(&S))
    return Choice->getCond();
  auto *Binary = dyn_cast<BinaryOperator>(&S);
  return Binary && Binary->isLogicalOp() ? Binary->getLHS() : nullptr;
}

namespace {

class ReadFinder {
public:
  ReadFinder(const ASTContext &Context, const Place &Behind)
      : Context(Context), Behind(Behind) {}

  bool surelyReads(Stmt &S) const {
    if (Stmt *Condition = conditionOf(S))
      return surelyReads(*Condition);
    if (!isa<Expr, DeclStmt, ReturnStmt>(S) ||
        isa<StmtExpr, BinaryConditionalOperator>(S))
      return false;
    const std::optional<Place> P = placeInvolved(dyn_cast<Expr>(&S));
    bool Reads = P && P->AfterLoad;
    forEachChild(
        S, [&](StmtRef Child) { Reads = Reads || surelyReads(*Child.Node); });
    return Reads;
  }

  bool interrupts(Stmt &S) const {
    const std::optional<Assignment> Sides = asAssignment(S);
    const std::optional<Place> Set =
        placeInvolved(Sides ? Sides->Left : nullptr);
    bool Interrupts =
        (Set && !Set->AfterLoad) ||
        isa<ReturnStmt, BreakStmt, ContinueStmt, GotoStmt, IndirectGotoStmt,
            CXXThrowExpr, CoreturnStmt, CoroutineSuspendExpr>(S);
    forEachChild(S, [&](StmtRef Child) {
      Interrupts = Interrupts || interrupts(*Child.Node);
    });
    return Interrupts;
  }

private:
  /// The place of \p E, if that is the pointer or lies behind it.
  std::optional<Place> placeInvolved(Expr *E) const {
    const std::optional<Place> P = E ? placeOf(Context, *E) : std::nullopt;
    return P && P->hasSameRoot(Behind) && P->Offset == Behind.Offset
               ? P
               : std::nullopt;
  }

  const ASTContext &Context;
  const Place &Behind;
};

} // namespace

const Stmt *lastSureRead(const ASTContext &Context, ArrayRef<Stmt *> Statements,
                         const Place &Behind) {
  constexpr size_t MostStatements = 64;
  const ReadFinder Finder(Context, Behind);
  const Stmt *Last = nullptr;
  for (Stmt *S : Statements.take_front(MostStatements)) {
    if (Finder.surelyReads(*S))
      Last = S;
    if (Finder.interrupts(*S))
      break;
  }
  return Last;
}

} // namespace numatype
