#include "audit/UnitTables.h"

#include "audit/AuditCalls.h"
#include "audit/StdRows.h"
#include "retype/Closure.h"

#include "clang/Basic/TargetInfo.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"
#include "llvm/Support/TimeProfiler.h"
#include "llvm/Support/xxhash.h"

namespace numatype {
using namespace clang;
using ClassList = SmallVector<const CXXRecordDecl *>;

/// Those that an object can have as its own type, the library's aside.
static ClassList concreteClasses(const ASTContext &Context) {
  ClassList Classes;
  // By index, since reading a precompiled class adds types.
  for (size_t Index = 0; Index < Context.getTypes().size(); ++Index) {
    const Type *T = Context.getTypes()[Index];
    if (!isa<RecordType>(T) || !T->isCanonicalUnqualified())
      continue;
    const CXXRecordDecl *Class = laidOutClass(QualType(T, 0));
    if (Class && !Class->isDependentContext() && !Class->isAbstract() &&
        !isImplementationClass(*Class))
      Classes.push_back(Class);
  }
  return Classes;
}

static bool isMadeHere(const CXXRecordDecl &Class, const Sema &Actions) {
  const CXXDestructorDecl *Destructor = Class.getDestructor();
  return Actions.VTablesUsed.contains(Class.getCanonicalDecl()) ||
         (!Class.isDynamicClass() && Destructor && Destructor->isUsed()) ||
         llvm::any_of(Class.ctors(), [](const CXXConstructorDecl *Made) {
           return Made->isUsed() || (Made->isDefined() &&
                                     Made->getMostRecentDecl()->isOutOfLine());
         });
}

/// `struct Widget::Impl { ... };`
static bool isHiddenImplementation(const CXXRecordDecl &Class,
                                   const Sema &Actions) {
  const SourceManager &Sources = Actions.getSourceManager();
  // By name, since a preprocessed unit is all one file.
  const auto FileOf = [&](const Decl *D) {
    const PresumedLoc Place = Sources.getPresumedLoc(D->getLocation());
    return StringRef(Place.isValid() ? Place.getFilename() : "");
  };
  const auto IsElsewhere = [&](const Decl *Other) {
    return Other != &Class && FileOf(Other) != FileOf(&Class);
  };
  // A unit that needs a system header's class can include that header.
  return !Class.getTemplateInstantiationPattern() && !isLibraryCode(Class) &&
         llvm::any_of(Class.redecls(), IsElsewhere) &&
         (Sources.isInMainFile(Class.getLocation()) ||
          isMadeHere(Class, Actions));
}

/// Code generation numbers such classes in an order of its own.
static bool hasLocalNamesake(const CXXRecordDecl &Class, const ClassList &All) {
  return Class.isLocalClass() &&
         llvm::count_if(All, [&](const CXXRecordDecl *Other) {
           return Other->getDeclName() == Class.getDeclName() &&
                  Other->isLocalClass() == Class.isLocalClass();
         }) > 1;
}

/// Adds each of \p Classes that a pointer in the tables so far may lead to.
static bool addDerived(const ClassList &Classes, TableWriter &Writer) {
  bool Added = false;
  for (const CXXRecordDecl *Class : Classes)
    if (!Writer.has(typeOfClass(*Class)) &&
        !Class->forallBases([&](const CXXRecordDecl *Base) {
          return !Base->isDynamicClass() || !Writer.has(typeOfClass(*Base));
        })) {
      Writer.add(typeOfClass(*Class));
      Added = true;
    }
  return Added;
}

/// No path goes into it, so that builds are reproducible.
static uint64_t saltOf(const CompilerInstance &Compiler) {
  const SourceManager &Sources = Compiler.getSourceManager();
  return llvm::xxh3_64bits(Sources.getBufferDataOrNone(Sources.getMainFileID())
                               .value_or("")) ^
         llvm::xxh3_64bits(Compiler.getPreprocessor().getPredefines());
}

static EncodedTables tablesOfUnit(CompilerInstance &Compiler) {
  const llvm::TimeTraceScope Timed("numatype: member tables");
  Sema &Actions = Compiler.getSema();
  const ClassList Classes = concreteClasses(Actions.Context);
  ClassList Dynamic, MadeHere;
  for (const CXXRecordDecl *Class : Classes)
    if (Class->isDynamicClass()) {
      Dynamic.push_back(Class);
      if (isMadeHere(*Class, Actions))
        MadeHere.push_back(Class);
    }

  TableWriter Writer(Actions.Context, saltOf(Compiler));
  const auto LeaveIncomplete = [](QualType) {};
  if (AuditCalls Audits(Actions); !Audits.empty()) {
    do
      Audits.serve(Writer);
    while (addDerived(MadeHere, Writer));
    // The accessors of a class that is never used here might not link.
    while (addDerived(Dynamic, Writer))
      Writer.writeClosure(LeaveIncomplete);
  }
  for (const CXXRecordDecl *Class : MadeHere) {
    Writer.add(typeOfClass(*Class));
    if (!hasLocalNamesake(*Class, Dynamic))
      Writer.addKey(*Class);
  }
  for (const CXXRecordDecl *Class : Classes)
    if (isHiddenImplementation(*Class, Actions))
      Writer.add(typeOfClass(*Class));
  Writer.writeClosure(LeaveIncomplete);
  return std::move(Writer).finish();
}

void addMemberTables(CompilerInstance &Compiler) {
  if (!Compiler.hasSema() ||
      !Compiler.getTarget().getTriple().isOSBinFormatELF())
    return;
  EncodedTables Tables = tablesOfUnit(Compiler);
  if (Tables.Tables.empty())
    return;
  CodeGenOptions &CodeGen = Compiler.getCodeGenOpts();
  const auto Add =
      CodeGen.DisableLLVMPasses ? addImmediateTables : addTablesPass;
  CodeGen.PassBuilderCallbacks.emplace_back(
      [Add, Tables = std::move(Tables)](llvm::PassBuilder &Builder) {
        Add(Builder, Tables);
      });
}

} // namespace numatype
