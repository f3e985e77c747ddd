#include "ast/Lambdas.h"

#include "clang/AST/ASTLambda.h"

namespace numatype {
using namespace clang;

const CXXRecordDecl *lambdaClassOf(const Decl &Body) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Body);
  return Method && isLambdaCallOperator(Method) ? Method->getParent() : nullptr;
}

bool isWrittenIn(const CXXRecordDecl &Lambda, const Decl &Body) {
  const DeclContext *Around = Lambda.getDeclContext();
  while (isa<CapturedDecl>(Around))
    Around = Around->getParent();
  return cast<Decl>(Around) == &Body;
}

SmallVector<FunctionDecl *, 1> callOperatorsOf(LambdaExpr &Lambda) {
  if (const FunctionTemplateDecl *Generic = Lambda.getDependentCallOperator())
    return SmallVector<FunctionDecl *, 1>(Generic->specializations());
  return {Lambda.getCallOperator()};
}

} // namespace numatype
