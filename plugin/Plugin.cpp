// Registration with Clang, and the order of the steps.

#include "DeferredConsumer.h"
#include "Diagnostics.h"
#include "Options.h"
#include "ast/NumaTypes.h"
#include "ast/Unit.h"
#include "audit/UnitTables.h"
#include "check/Checks.h"
#include "flow/MayAllocate.h"
#include "lower/Pipeline.h"
#include "mark/MarkUnit.h"
#include "mark/RehomeLabels.h"
#include "retype/Retype.h"

#include "clang/Basic/ParsedAttrInfo.h"
#include "clang/Basic/Version.h"
#include "clang/Frontend/FrontendPluginRegistry.h"

namespace numatype {
using namespace clang;

/// These sanitizers cannot see into a window, so under them nothing is placed.
static bool isSanitized(const LangOptions &Language) {
  return Language.Sanitize.hasOneOf(
      SanitizerKind::Address | SanitizerKind::HWAddress |
      SanitizerKind::Thread | SanitizerKind::Memory);
}

static bool placesAnything(const Unit &Code) {
  return !instantiatedNumas(Code.context()).empty() ||
         llvm::any_of(Code.functions(), [](const FunctionDecl *Function) {
           return !typeMadeOnNode(Function).isNull();
         });
}

static void retypeAndCheck(const Unit &Code, Plans &Planned,
                           Diagnostics &Messages, const Options &Chosen) {
  PlacedTypes Types(Code.context());
  const CheckContext Check{Code, Planned, Types, Messages, Chosen.Rehome};
  if (placesAnything(Code)) {
    for (Decl *Body : Code.userBodies()) {
      const WorkingOn Crash(*Body);
      Flows Values(*Body, Planned.Callees);
      retypeBody(Values, Types);
      checkCrossNodeStore(Check, Values);
      checkMovedInMemory(Check, Values);
    }
    checkEmbeddedTrivial(Check);
    checkVirtualBaseArguments(Check);
  }
  checkAssertNode(Check);
  if (Chosen.Report)
    report(Check);
}

static bool mayUseAssembly(const CodeGenOptions &CodeGen) {
  return !CodeGen.DisableIntegratedAS ||
         CodeGen.getInlineAsmDialect() == CodeGenOptions::IAD_ATT;
}

static void scheduleLowering(CodeGenOptions &CodeGen, const Lowering &Wanted) {
  const auto Add =
      CodeGen.DisableLLVMPasses ? addImmediateLowering : addLowering;
  CodeGen.PassBuilderCallbacks.emplace_back(
      [=](llvm::PassBuilder &Builder) { Add(Builder, Wanted); });
}

static void handleUnit(CompilerInstance &Compiler, const Options &Chosen,
                       ArrayRef<Decl *> Roots) {
  Diagnostics Messages(Compiler.getDiagnostics(), Chosen);
  checkForeignHeader(Compiler.getASTContext(), Messages);
  // The user's own errors are all that they should have to read.
  if (Compiler.getDiagnostics().hasUncompilableErrorOccurred())
    return;
  addMemberTables(Compiler);
  const Unit Code(Compiler.getASTContext(), Roots);
  const MayAllocate Allocates(Code);
  Plans Planned(Code, Allocates);
  retypeAndCheck(Code, Planned, Messages, Chosen);
  if (isSanitized(Code.context().getLangOpts()))
    return;
  const Coverage Covered(Code, Chosen.Scope);
  CodeGenOptions &CodeGen = Compiler.getCodeGenOpts();
  scheduleLowering(CodeGen, {Covered.summarise(Allocates), Chosen.Profile,
                             mayUseAssembly(CodeGen)});
  markUnit(Code, Planned, Covered);
  if (Chosen.Rehome)
    labelRehoming(Code);
}

/// A precompiled module that is the input brings its own options.
static const LangOptions &languageOf(const CompilerInstance &Compiler) {
  return Compiler.hasASTContext() ? Compiler.getASTContext().getLangOpts()
                                  : Compiler.getLangOpts();
}

/// The runtime exists only on the host.
static bool isHostCode(const LangOptions &Language) {
  return Language.CPlusPlus11 && !Language.CUDAIsDevice &&
         !Language.OpenMPIsTargetDevice && !Language.SYCLIsDevice &&
         !Language.OpenCL;
}

/// A precompiled file keeps the code as written; its users rewrite it.
static bool writesPrecompiledFile(const CompilerInstance &Compiler) {
  return llvm::is_contained({frontend::GeneratePCH, frontend::GenerateModule,
                             frontend::GenerateModuleInterface,
                             frontend::GenerateReducedModuleInterface,
                             frontend::GenerateHeaderUnit},
                            Compiler.getFrontendOpts().ProgramAction);
}

namespace {

class NumatypeAction : public PluginASTAction {
  bool ParseArgs(const CompilerInstance &Compiler,
                 const std::vector<std::string> &Arguments) override {
    llvm::Expected<Options> Parsed = parseOptions(Arguments);
    if (Parsed) {
      Chosen = std::move(*Parsed);
      return true;
    }
    Diagnostics(Compiler.getDiagnostics(), Chosen)
        .error({}, "numatype: " + llvm::toString(Parsed.takeError()));
    return false;
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    if (!isHostCode(languageOf(Compiler)) || writesPrecompiledFile(Compiler))
      return std::make_unique<ASTConsumer>();
    return deferCodeGeneration(
        Compiler, [&Compiler, Chosen = Chosen](ArrayRef<Decl *> Roots) {
          handleUnit(Compiler, Chosen, Roots);
        });
  }

  ActionType getActionType() override { return AddBeforeMainAction; }

  Options Chosen;
};

/// Exists only so that a header can ask `__has_attribute(numatype_plugin)`.
struct PluginPresence : ParsedAttrInfo {
  PluginPresence() {
    static constexpr Spelling Name[] = {
        {AttributeCommonInfo::AS_GNU, "numatype_plugin"}};
    Spellings = Name;
  }
};

} // namespace

static const FrontendPluginRegistry::Add<NumatypeAction>
    Action("numatype", "places numa<T,k>, and all that it owns, on node k");
static const ParsedAttrInfoRegistry::Add<PluginPresence>
    Presence("numatype_plugin", "");

} // namespace numatype

/// clang-tidy loads every -fplugin as an analyzer plugin, and complains of one
/// that lacks this.
extern "C"
    [[gnu::visibility("default")]] const char clang_analyzerAPIVersionString[] =
        CLANG_VERSION_STRING;
