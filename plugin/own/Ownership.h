// The ownership rule of docs/ownership.md, as pure functions: who does this
// piece of code allocate for? Rule 3 needs a whole body; see Adoptions.h.

#ifndef NUMATYPE_PLUGIN_OWN_OWNERSHIP_H
#define NUMATYPE_PLUGIN_OWN_OWNERSHIP_H

#include "analyse/Place.h"
#include "ast/Traversal.h"

#include <variant>

namespace numatype {

/// An object expression that the program evaluates just before it is needed.
struct ComputedObject {
  StmtRef Object;
  int64_t Offset;
};

/// Likewise, a node's number.
struct ComputedNode {
  StmtRef Number;
};

/// The thread's current node, whatever owners there are further out.
struct CurrentNode {};

/// Not the nearest owner out, but the one beyond it.
struct OuterOwner {};

using Owner =
    std::variant<Place, ComputedObject, ComputedNode, CurrentNode, OuterOwner>;

/// Code that allocates for an owner, if it allocates.
struct Claim {
  StmtRef Code;
  Owner By;
};

using Claims = llvm::SmallVector<Claim, 2>;

/// Rule 1: the node of the numa<> that \p E allocates or constructs.
std::optional<Owner> ownerOfCreation(clang::Expr &E);

/// Rules 1, 2 and 4: what \p S claims of its operands.
Claims claimsOnOperands(const clang::ASTContext &Context, clang::Stmt &S);

/// A variable that is not on the stack answers for itself.
std::optional<Owner> ownerOfInitialiser(const clang::VarDecl &Variable);

/// A coroutine's locals are in its frame, not on the stack, so they cannot
/// defer. The frame goes to the one parameter that all of \p InBody are for.
std::optional<Owner> ownerOfFrame(const clang::FunctionDecl &Coroutine,
                                  llvm::ArrayRef<Claim> InBody);

/// Rule 6: whether \p S declares a numatype::scope.
bool opensScope(const clang::Stmt &S);

} // namespace numatype

#endif
