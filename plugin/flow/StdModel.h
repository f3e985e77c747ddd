// What the standard library's functions keep and return. Their bodies are never
// consulted, so that libstdc++ and libc++ place alike. A few of its
// conventions, such as what `swap` and a move constructor do, hold for any
// class.

#ifndef NUMATYPE_PLUGIN_FLOW_STDMODEL_H
#define NUMATYPE_PLUGIN_FLOW_STDMODEL_H

#include "flow/Transfer.h"

namespace numatype {

/// The argument of std::move or its like, if \p E is a call to one.
clang::Expr *forwardedArgument(clang::Expr &E);

/// The argument that std::get, std::begin or their like leads into.
clang::Expr *accessedArgument(clang::Expr &E);

/// The objects that could keep memory, if \p E is a std::tie of them.
llvm::SmallVector<clang::Expr *, 2> tiedObjects(clang::Expr &E);

/// The smart pointer, iterator or view that is the receiver of \p Call, if the
/// call works on what that points to.
clang::Expr *handleFollowedBy(clang::Stmt &Call);

/// The smart pointer that \p Call makes give up its object.
clang::Expr *releasedPointer(clang::Stmt &Call);

/// Whether \p Value is null, or points to an object that it has just made.
bool isFreshOrNull(clang::Expr &Value);

/// What \p Call does with its operands, if the model knows. No path is set.
std::optional<Transfers> modelledTransfers(clang::Stmt &Call);

/// Whether \p Call is to a standard function that may keep copies of its
/// arguments, as `assign`, `std::fill` and a std::function do.
bool mayKeepCopies(clang::Stmt &Call);

/// Whether \p Function has the name of a container's way to take an element.
bool isNamedLikeInsertion(const clang::FunctionDecl &Function);

} // namespace numatype

#endif
