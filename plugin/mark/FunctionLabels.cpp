#include "mark/FunctionLabels.h"

#include "Marks.h"
#include "ast/Layout.h"
#include "ast/OwnerArgument.h"
#include "ast/Signatures.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"

namespace numatype {
using namespace clang;

void addLabel(FunctionDecl &Function, const Twine &Label) {
  Attr *Assumption =
      OMPAssumeAttr::CreateImplicit(Function.getASTContext(), Label.str());
  for (FunctionDecl *Declaration : Function.redecls())
    Declaration->addAttr(Assumption);
}

static const CXXMethodDecl *asVirtual(const FunctionDecl &Function) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  return Method && Method->isVirtual() ? Method : nullptr;
}

void labelAllocation(FunctionDecl &Function, const MayAllocate &Allocates) {
  if (Allocates.byCalling(Function))
    addLabel(Function, marks::Allocates);
  if (const CXXMethodDecl *Method = asVirtual(Function))
    if (!Allocates.byDispatching(*Method))
      addLabel(Function, marks::QuietOverrides);
}

void labelOwner(FunctionDecl &Function, const MayAllocate &Allocates) {
  const std::optional<OwnerArgument> Owner = ownerArgumentOf(Function);
  const bool IsFree =
      Owner && !Function.isCXXInstanceMember() && !isStandardLibrary(Function);
  const bool OnlyIfPrebuilt = IsFree || returnsMemoryToCaller(Function);
  if (asVirtual(Function) && !isExemptFromOwners(Function))
    addLabel(Function, marks::Virtual);
  else if (!Allocates.byCalling(Function) &&
           !(OnlyIfPrebuilt && definitionOf(Function)))
    return;
  if (Owner)
    addLabel(Function,
             marks::OwnerArgument + Twine(Owner->Index) + ":" +
                 Twine(ownOffset(Function.getASTContext(), Owner->Object)));
  if (OnlyIfPrebuilt)
    addLabel(Function, marks::OnlyIfPrebuilt);
  if (IsFree)
    addLabel(Function, marks::Free);
}

} // namespace numatype
