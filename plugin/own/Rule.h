// The ownership rule of docs/ownership.md: who does this piece of code allocate
// for? These functions only ask flow/, and change nothing.

#ifndef NUMATYPE_PLUGIN_OWN_RULE_H
#define NUMATYPE_PLUGIN_OWN_RULE_H

#include "own/Owner.h"

namespace numatype {

/// Code that allocates for an owner, if it allocates.
struct Claim {
  StmtRef Code;
  Owners By;
  /// Whether a numatype::scope takes the place of an ordinary owner.
  bool YieldsToScope = false;
};

using Claims = llvm::SmallVector<Claim, 0>;

class Rule {
public:
  Rule(Flows &Body, MayFree &Frees) : Body(Body), Alive(Body, Frees) {}

  /// The numa<> that \p E allocates or constructs.
  static Owners ofCreation(clang::Expr &E);

  /// A variable that is not on the stack answers for itself.
  static Owners ofInitialiser(const clang::VarDecl &Variable);

  /// What \p S claims of its operands, for those who keep them.
  Claims onOperands(clang::Stmt &S);

  /// Whoever ends up with the value that \p Local is given at \p Site.
  Owners ofLocal(const clang::ValueDecl &Local, clang::Stmt &Site);

  /// The locals that \p S may grow, or the local pointers that lead into one.
  llvm::SmallVector<const clang::ValueDecl *, 1> localsGrownBy(clang::Stmt &S);

  /// The same as `ofLocal`, for either kind.
  Owners ofGrown(const clang::ValueDecl &Grown, clang::Stmt &Site);

  /// The plain local that \p Object lies in, if \p Step can lend it.
  clang::VarDecl *lendable(const AccessPath &Object, const clang::Stmt &Step);

  /// The object that a `new` expression's constructor links it into.
  Owners ofSelfLinking(clang::Expr &E);

  /// The handle that \p E gives to a function that it calls through a pointer.
  Owners ofIndirectCall(clang::Expr &E);

  /// A coroutine's locals are in its frame, not on the stack, so they cannot
  /// defer. The frame goes to the one parameter that all of \p InBody are for.
  Owners ofFrame(clang::Stmt &Site, llvm::ArrayRef<Claim> InBody);

private:
  Owners ownersAt(const MaybePath &Path, clang::Stmt &Site,
                  Owner::Use When = Owner::AtOnce);
  Owners ofResult(clang::Stmt &Site);
  bool mayFillLocal(clang::Stmt &Call);
  bool mayFillOperand(clang::Stmt &S);
  Owners ofFate(const Fate &Where, const clang::ValueDecl &Local,
                clang::Stmt &Site);
  Owners ofKeeper(const Destination &To, StmtRef Value, clang::Stmt &Call);
  Owners ofElement(const Destination &To, clang::Stmt &Store, clang::Stmt &Site,
                   Owner::Use When);
  Owners ofLocalForElement(const clang::ValueDecl &Local, clang::Stmt &Site);
  Owners ofOperand(StmtRef Value, clang::Stmt &S, const Transfers &All);
  Claims onArguments(clang::Expr &E);

  Flows &Body;
  Liveness Alive;
  llvm::DenseMap<const clang::Stmt *, bool> FillsOperand;
};

} // namespace numatype

#endif
