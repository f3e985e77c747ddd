// Turning a callee's access paths into its caller's.

#include "ast/Lambdas.h"
#include "ast/Layout.h"
#include "ast/Operands.h"
#include "flow/Paths.h"
#include "flow/StdModel.h"

namespace numatype {
using namespace clang;

Expr *operandFor(const AccessPath &Root, Stmt &Call) {
  if (auto *Lambda = dyn_cast<LambdaExpr>(&Call)) {
    for (const auto [Capture, Value] :
         llvm::zip(Lambda->captures(), Lambda->capture_inits()))
      if (Capture.capturesVariable() && Capture.getCapturedVar() == Root.Root)
        return Value;
    return nullptr;
  }
  if (Root.Kind == AccessPath::This)
    return receiverOf(Call).expression();
  if (!Root.isParameter())
    return nullptr;
  const unsigned Index = cast<ParmVarDecl>(Root.Root)->getFunctionScopeIndex();
  const SmallVector<Expr *, 4> All = operandsOf(Call);
  const ArrayRef<Expr *> Declared =
      calleeOf(Call)->hasCXXExplicitFunctionObjectParameter()
          ? ArrayRef(All)
          : argumentsOf(Call);
  return Index < Declared.size() ? Declared[Index] : nullptr;
}

/// Takes the steps of \p Onward from \p Start, in place of its own root.
static MaybePath extended(const MaybePath &Start, const AccessPath &Onward) {
  MaybePath Path = shifted(Start, Onward.Offset);
  if (Onward.AfterLoad)
    Path = shifted(loaded(Path), *Onward.AfterLoad);
  return Onward.Exact ? Path : roughly(Path);
}

/// Only what a copy points to is shared with its original.
MaybePath Paths::ofCopy(const AccessPath &InCopy, Expr &Original) {
  if (InCopy.NodeBytes != 0)
    return Original.getType()->isIntegralOrEnumerationType()
               ? ofNodeNumber(Original)
               : std::nullopt;
  if (!InCopy.AfterLoad ||
      firstPointerOffset(Context, Original.getType()) != InCopy.Offset)
    return std::nullopt;
  if (!Original.getType()->isPointerType())
    return roughly(behind(Original));
  const MaybePath Path = shifted(find(Original), *InCopy.AfterLoad);
  return InCopy.Exact ? Path : roughly(Path);
}

/// The function that made a lambda can name what that captured. Any other must
/// go through the lambda object.
MaybePath Paths::ofCapture(const AccessPath &InLambda, Stmt &Call) {
  Expr *Object = receiverOf(Call).expression();
  auto *Lambda = dyn_cast<LambdaExpr>(Object ? &bareValue(*Object) : &Call);
  const CXXRecordDecl &Class =
      Lambda ? *Lambda->getLambdaClass() : *lambdaClassOf(*calleeOf(Call));
  const bool IsShared =
      InLambda.Kind != AccessPath::CapturedCopy || InLambda.AfterLoad;
  if (IsShared && !(InLambda.Root && InLambda.Root->isInitCapture()) &&
      (Lambda || isWrittenIn(Class, Body)))
    return extended(InLambda.Root ? ofVariable(*InLambda.Root) : ofThis(),
                    InLambda);
  if (Lambda) {
    Expr *Value = operandFor(InLambda, *Lambda);
    if (!Value || InLambda.Kind == AccessPath::CapturedCopy)
      return Value ? ofCopy(InLambda, *Value) : std::nullopt;
    return extended(find(*Value), InLambda);
  }
  llvm::DenseMap<const ValueDecl *, FieldDecl *> Fields;
  FieldDecl *OfThis = nullptr;
  Class.getCaptureFields(Fields, OfThis);
  const FieldDecl *Field =
      InLambda.Root ? Fields.lookup(InLambda.Root) : OfThis;
  if (!Field || !Object)
    return std::nullopt;
  const MaybePath Member = shifted(find(*Object), offsetOf(*Field));
  const bool IsIndirect =
      Field->getType()->isReferenceType() ||
      (Field == OfThis && Field->getType()->isPointerType());
  return extended(IsIndirect ? loaded(Member) : Member, InLambda);
}

/// A static local is not named outside its function. A singleton's pointer is
/// set only once, so its initialiser tells.
MaybePath Paths::ofStaticLocal(const AccessPath &Path, const VarDecl &Static) {
  if (!Path.readsMemory() && !Static.getType()->isReferenceType())
    return byTypeAlone(Static);
  auto *Value = const_cast<Expr *>(Static.getInit());
  return Value && isa<CXXNewExpr>(bareValue(*Value)) && isFreshOrNull(*Value)
             ? roughly(AccessPath::onNode(Ordinary))
             : std::nullopt;
}

MaybePath Paths::atCall(const AccessPath &InCallee, Stmt &Call) {
  if (InCallee.Node)
    return roughly(AccessPath::onNode(*InCallee.Node));
  if (InCallee.Kind == AccessPath::Static) {
    const auto &Static = *cast<VarDecl>(InCallee.Root);
    return Static.isStaticLocal() ? ofStaticLocal(InCallee, Static) : InCallee;
  }
  Expr *Operand = operandFor(InCallee, Call);
  if (Operand && InCallee.Kind == AccessPath::Local)
    return ofCopy(InCallee, *Operand);
  if (InCallee.NodeBytes != 0)
    return std::nullopt;
  if (InCallee.isCapture() || InCallee.Kind == AccessPath::CapturedThis)
    return ofCapture(InCallee, Call);
  return Operand ? extended(find(*Operand), InCallee) : std::nullopt;
}

} // namespace numatype
