#include "audit/AuditCalls.h"

#include "clang/Sema/Sema.h"
#include "llvm/Support/SaveAndRestore.h"

namespace numatype {
using namespace clang;

template <class Template>
static Template *findAuditTemplate(ASTContext &Context, StringRef Name) {
  const DeclContext *In = Context.getTranslationUnitDecl();
  for (const StringRef Inner : {"numatype", "detail", "auditing"})
    if (In)
      In = In->lookup(&Context.Idents.get(Inner)).find_first<NamespaceDecl>();
  return In ? In->lookup(&Context.Idents.get(Name)).find_first<Template>()
            : nullptr;
}

AuditCalls::AuditCalls(Sema &Actions)
    : Actions(Actions),
      TableId(findAuditTemplate<VarTemplateDecl>(Actions.Context, "table_id")),
      Offer(findAuditTemplate<FunctionTemplateDecl>(Actions.Context,
                                                    "offer_accessors")) {}

bool AuditCalls::empty() const {
  return !TableId || !Offer || TableId->specializations().empty();
}

void AuditCalls::fillInIds(TableWriter &Writer) {
  for (VarTemplateSpecializationDecl *Named : TableId->specializations()) {
    const auditing::type_id Id =
        Writer.add(Named->getTemplateArgs()[0].getAsType());
    if (VarDecl *Variable = Named->getDefinition())
      Variable->setInit(IntegerLiteral::Create(
          Actions.Context, llvm::APInt(64, Id), Variable->getType(), {}));
  }
}

void AuditCalls::offerAccessors(QualType T) {
  if (HasFailed)
    return;
  const DiagnosticErrorTrap Errors(Actions.getDiagnostics());
  const SourceLocation Where = Offer->getLocation();
  FunctionDecl *Function = Actions.InstantiateFunctionDeclaration(
      Offer,
      TemplateArgumentList::CreateCopy(Actions.Context, TemplateArgument(T)),
      Where);
  if (Function) {
    Actions.InstantiateFunctionDefinition(Where, Function, /*Recursive=*/true);
    Actions.PerformPendingInstantiations();
  }
  HasFailed = !Function || Errors.hasErrorOccurred();
  // Code generation is still to come, and emits the function only with this.
  if (!HasFailed)
    Function->addAttr(UsedAttr::CreateImplicit(Actions.Context));
}

void AuditCalls::serve(TableWriter &Writer) {
  // Sema has closed the unit, but declares a builtin in its scope on first use.
  const llvm::SaveAndRestore Reopened(Actions.TUScope, Actions.getCurScope());
  DiagnosticsEngine &Messages = Actions.getDiagnostics();
  const bool WasSuppressed = Messages.getSuppressAllDiagnostics();
  Messages.setSuppressAllDiagnostics(true);
  for (;;) {
    fillInIds(Writer);
    Writer.writeClosure([&](QualType T) {
      (void)Actions.isCompleteType(Offer->getLocation(), T);
    });
    // Their elements' types may be new.
    const SmallVector<QualType> Classes = Writer.takeClassesWithAccessors();
    if (Classes.empty())
      break;
    for (const QualType T : Classes)
      offerAccessors(T);
  }
  Messages.setSuppressAllDiagnostics(WasSuppressed);
}

} // namespace numatype
