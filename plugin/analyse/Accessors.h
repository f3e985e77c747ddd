// Calls that only lead from one object to another.

#ifndef NUMATYPE_PLUGIN_ANALYSE_ACCESSORS_H
#define NUMATYPE_PLUGIN_ANALYSE_ACCESSORS_H

#include "clang/AST/Expr.h"

namespace numatype {

/// The argument of std::move or its like, if \p E is a call to one.
clang::Expr *forwardedArgument(clang::Expr &E);

/// The argument that std::get, std::begin or their like leads into.
clang::Expr *accessedArgument(clang::CallExpr &Call);

/// The static that \p Call returns, if it is to a singleton's accessor.
const clang::VarDecl *staticReturnedBy(clang::CallExpr &Call);

/// The smart pointer, iterator or view that \p Receiver is, if \p Call leads to
/// what that points to.
clang::Expr *handleFollowedBy(clang::CallExpr &Call, clang::Expr &Receiver);

/// The call whose result \p Handle is, or is part of: `find(key)` in
/// `map.find(key)->second`.
clang::CallExpr *callThatMade(clang::Expr &Handle);

} // namespace numatype

#endif
