#include "DeferredConsumer.h"

#include "clang/AST/DeclCXX.h"
#include "clang/AST/DeclGroup.h"
#include "clang/Frontend/MultiplexConsumer.h"

#include <cstring>

namespace numatype {
using namespace clang;
using ConsumerList = std::vector<std::unique_ptr<ASTConsumer>>;

static ConsumerList listOf(std::unique_ptr<ASTConsumer> Only) {
  ConsumerList List;
  List.push_back(std::move(Only));
  return List;
}

namespace {

ConsumerList &membersOf(ASTConsumer &Multiplexer);

/// Clang 19 keeps the list private, but an explicit instantiation may name it.
template <ConsumerList MultiplexConsumer::*List> struct MemberAccess {
  friend ConsumerList &membersOf(ASTConsumer &Multiplexer) {
    return static_cast<MultiplexConsumer &>(Multiplexer).*List;
  }
};
template struct MemberAccess<&MultiplexConsumer::Consumers>;

class DeferredConsumer : public MultiplexConsumer {
public:
  DeferredConsumer(CompilerInstance &Compiler, UnitHandler BeforeReplay)
      : MultiplexConsumer(listOf(Compiler.takeASTConsumer())),
        Compiler(Compiler), Inner(*membersOf(*this).front()),
        BeforeReplay(std::move(BeforeReplay)) {}

  /// The inner consumer is in the middle of its own.
  void Initialize(ASTContext &) override {}

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    llvm::append_range(Roots, Group);
    defer([this, Group] { Inner.HandleTopLevelDecl(Group); });
    return true;
  }
  void HandleInterestingDecl(DeclGroupRef Group) override {
    llvm::append_range(Roots, Group);
    defer([this, Group] { Inner.HandleInterestingDecl(Group); });
  }
  void HandleInlineFunctionDefinition(FunctionDecl *D) override {
    deferRoot(&ASTConsumer::HandleInlineFunctionDefinition, D);
  }
  void HandleCXXStaticMemberVarInstantiation(VarDecl *D) override {
    deferRoot(&ASTConsumer::HandleCXXStaticMemberVarInstantiation, D);
  }
  void HandleVTable(CXXRecordDecl *D) override {
    deferRoot(&ASTConsumer::HandleVTable, D);
  }
  void HandleTagDeclDefinition(TagDecl *D) override {
    if (!D->isTemplated() && !isInSystemHeader(*D))
      Roots.push_back(D);
    defer([this, D] { Inner.HandleTagDeclDefinition(D); });
  }
  void HandleTagDeclRequiredDefinition(const TagDecl *D) override {
    defer([this, D] { Inner.HandleTagDeclRequiredDefinition(D); });
  }
  void HandleImplicitImportDecl(ImportDecl *D) override {
    deferRoot(&ASTConsumer::HandleImplicitImportDecl, D);
  }
  void CompleteTentativeDefinition(VarDecl *D) override {
    deferRoot(&ASTConsumer::CompleteTentativeDefinition, D);
  }
  void CompleteExternalDeclaration(DeclaratorDecl *D) override {
    deferRoot(&ASTConsumer::CompleteExternalDeclaration, D);
  }

  void HandleTranslationUnit(ASTContext &Context) override {
    ModuleWriter = takeModuleWriter();
    if (ModuleWriter)
      ModuleWriter->HandleTranslationUnit(Context);
    // Reading a body from a precompiled file may bring in further roots.
    BeforeReplay(std::vector<Decl *>(Roots));
    while (!Queue.empty())
      for (const auto &Callback : std::exchange(Queue, {}))
        Callback();
    Replayed = true;
    Inner.HandleTranslationUnit(Context);
  }

private:
  bool isInSystemHeader(const Decl &D) const {
    return Compiler.getSourceManager().isInSystemHeader(D.getLocation());
  }

  void defer(std::function<void()> Callback) {
    if (Replayed)
      Callback();
    else
      Queue.push_back(std::move(Callback));
  }

  template <class DeclType>
  void deferRoot(void (ASTConsumer::*Callback)(DeclType *), DeclType *D) {
    Roots.push_back(D);
    defer([this, Callback, D] { (Inner.*Callback)(D); });
  }

  /// Clang may be built without RTTI, so this compares vtable pointers.
  bool isMultiplexer(const ASTConsumer &Consumer) const {
    return std::memcmp(static_cast<const void *>(&Consumer),
                       static_cast<const void *>(&Inner), sizeof(void *)) == 0;
  }

  /// With a reduced BMI, Clang writes a module's interface and its object in
  /// one run. The interface must not have our marks: importers add their own,
  /// or have no plugin to lower them.
  std::unique_ptr<ASTConsumer> takeModuleWriter() {
    const FrontendOptions &Frontend = Compiler.getFrontendOpts();
    if (!Frontend.GenReducedBMI || Frontend.ModuleOutputPath.empty())
      return nullptr;
    for (const std::unique_ptr<ASTConsumer> &Member : membersOf(Inner))
      if (isMultiplexer(*Member))
        return std::exchange(membersOf(*Member).front(),
                             std::make_unique<ASTConsumer>());
    return nullptr;
  }

  CompilerInstance &Compiler;
  ASTConsumer &Inner;
  UnitHandler BeforeReplay;
  /// Still listening to the AST, so it must live on.
  std::unique_ptr<ASTConsumer> ModuleWriter;
  std::vector<Decl *> Roots;
  std::vector<std::function<void()>> Queue;
  bool Replayed = false;
};

class Installer : public ASTConsumer {
public:
  Installer(CompilerInstance &Compiler, UnitHandler BeforeReplay)
      : Compiler(Compiler), BeforeReplay(std::move(BeforeReplay)) {}

  void Initialize(ASTContext &) override {
    Compiler.setASTConsumer(
        std::make_unique<DeferredConsumer>(Compiler, std::move(BeforeReplay)));
  }

private:
  CompilerInstance &Compiler;
  UnitHandler BeforeReplay;
};

} // namespace

std::unique_ptr<ASTConsumer> deferCodeGeneration(CompilerInstance &Compiler,
                                                 UnitHandler BeforeReplay) {
  return std::make_unique<Installer>(Compiler, std::move(BeforeReplay));
}

} // namespace numatype
