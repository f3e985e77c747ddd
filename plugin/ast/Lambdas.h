// Questions about lambdas.

#ifndef NUMATYPE_PLUGIN_AST_LAMBDAS_H
#define NUMATYPE_PLUGIN_AST_LAMBDAS_H

#include "clang/AST/ExprCXX.h"

namespace numatype {

/// The class of the lambda that \p Body is the body of, if it is one's.
const clang::CXXRecordDecl *lambdaClassOf(const clang::Decl &Body);

/// Whether the lambda whose class is \p Lambda is written in \p Body itself.
bool isWrittenIn(const clang::CXXRecordDecl &Lambda, const clang::Decl &Body);

/// The call operator of \p Lambda, or each instance of a generic one.
llvm::SmallVector<clang::FunctionDecl *, 1>
callOperatorsOf(clang::LambdaExpr &Lambda);

} // namespace numatype

#endif
