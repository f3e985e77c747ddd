#include "lower/EmitTables.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

#include <numatype/detail/audit_tables.hpp>

namespace numatype {
using namespace llvm;
namespace auditing = detail::auditing;

static constexpr StringLiteral NoteSymbol = "numatype.tables";

namespace {

class TableEmitter {
public:
  explicit TableEmitter(Module &M)
      : M(M), Context(M.getContext()), Int32(Type::getInt32Ty(Context)),
        Int64(Type::getInt64Ty(Context)) {}

  void emit(const EncodedTables &Encoded) {
    std::string Local;
    for (const EncodedTables::Table &Table : Encoded.Tables)
      if (Table.IsShared)
        share(addTables(Table.Bytes, "numatype." + utohexstr(Table.Id)));
      else
        Local += Table.Bytes;
    if (!Local.empty())
      addTables(Local, "numatype.local");
    for (const EncodedTables::Key &Key : Encoded.Keys)
      addKey(Key);
    addNote();
    appendToUsed(M, Retained);
    appendToCompilerUsed(M, Associated);
  }

private:
  GlobalVariable &add(Constant *Value, const Twine &Name, StringRef Section,
                      unsigned Alignment) {
    auto *Added = new GlobalVariable(M, Value->getType(), /*isConstant=*/true,
                                     GlobalValue::PrivateLinkage, Value, Name);
    Added->setSection(Section);
    Added->setAlignment(Align(Alignment));
    return *Added;
  }

  /// The linker keeps one copy for each executable or library.
  void share(GlobalVariable &Variable) {
    Variable.setLinkage(GlobalValue::LinkOnceODRLinkage);
    Variable.setVisibility(GlobalValue::HiddenVisibility);
    Variable.setComdat(M.getOrInsertComdat(Variable.getName()));
  }

  /// The linker keeps \p Variable just if it keeps \p With.
  void associate(GlobalVariable &Variable, GlobalVariable &With) {
    // LTO leaves the metadata dangling if another unit's copy prevails.
    if (With.hasComdat())
      Variable.setComdat(With.getComdat());
    else
      Variable.setMetadata(LLVMContext::MD_associated,
                           MDNode::get(Context, ValueAsMetadata::get(&With)));
    Associated.push_back(&Variable);
  }

  GlobalVariable &addTables(StringRef Bytes, const Twine &Name) {
    GlobalVariable &Tables =
        add(ConstantDataArray::getString(Context, Bytes, /*AddNull=*/false),
            Name, auditing::table_sections[0], 1);
    Retained.push_back(&Tables);
    return Tables;
  }

  void addKey(const EncodedTables::Key &Key) {
    GlobalVariable *Target = M.getNamedGlobal(Key.Symbol);
    if (!Target || Target->isDeclarationForLinker())
      return;
    const uint64_t Words = std::min<uint64_t>(
        divideCeil(M.getDataLayout().getTypeAllocSize(Target->getValueType()),
                   8),
        UINT16_MAX);
    Constant *IdAndWords =
        ConstantInt::get(Int64, Key.Id | Words << 8 * auditing::id_bytes);
    GlobalVariable &Added = add(ConstantStruct::getAnon({Target, IdAndWords}),
                                "numatype.key", auditing::table_sections[1], 8);
    Added.setConstant(false);
    associate(Added, *Target);
  }

  Constant *distance(GlobalVariable &From, const Twine &To) {
    auto *Bound = new GlobalVariable(M, Type::getInt8Ty(Context), true,
                                     GlobalValue::ExternalLinkage, nullptr, To);
    Bound->setVisibility(GlobalValue::HiddenVisibility);
    return ConstantExpr::getTrunc(
        ConstantExpr::getSub(ConstantExpr::getPtrToInt(Bound, Int64),
                             ConstantExpr::getPtrToInt(&From, Int64)),
        Int32);
  }

  /// Only a section that exists has bounds.
  void addEmptySections(GlobalVariable &Note) {
    Constant *Nothing = Constant::getNullValue(ArrayType::get(Int64, 0));
    for (const char *Section : drop_begin(auditing::table_sections)) {
      GlobalVariable &Empty = add(Nothing, "numatype.empty", Section, 8);
      Empty.setConstant(false);
      Empty.setComdat(Note.getComdat());
      Retained.push_back(&Empty);
    }
  }

  void addNote() {
    constexpr unsigned Bounds = 2 * std::size(auditing::table_sections);
    std::string Name = auditing::note_name;
    Name.resize(alignTo(sizeof auditing::note_name, 4));
    SmallVector<Constant *> Fields{
        ConstantInt::get(Int32, sizeof auditing::note_name),
        ConstantInt::get(Int32, 4 * Bounds),
        ConstantInt::get(Int32, auditing::note_type),
        ConstantDataArray::getString(Context, Name, /*AddNull=*/false)};
    const size_t HeaderFields = Fields.size();
    Fields.append(Bounds, ConstantInt::get(Int32, 0));
    GlobalVariable &Note =
        add(ConstantStruct::getAnon(Fields), NoteSymbol, ".note.numatype", 4);
    share(Note);
    Retained.push_back(&Note);

    Fields.resize(HeaderFields);
    for (const StringRef Section : auditing::table_sections)
      for (const StringRef Bound : {"__start_", "__stop_"})
        Fields.push_back(distance(Note, Bound + Section));
    Note.setInitializer(ConstantStruct::getAnon(Fields));
    addEmptySections(Note);
  }

  Module &M;
  LLVMContext &Context;
  IntegerType *Int32, *Int64;
  SmallVector<GlobalValue *> Retained, Associated;
};

struct EmitTablesPass : PassInfoMixin<EmitTablesPass> {
  static bool isRequired() { return true; }

  void emitOnce(Module &M) const {
    // A fat LTO object is optimised twice.
    if (!M.getNamedGlobal(NoteSymbol))
      TableEmitter(M).emit(*Tables);
  }

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) const {
    emitOnce(M);
    return PreservedAnalyses::none();
  }

  const EncodedTables *Tables;
};

} // namespace

void addTablesPass(PassBuilder &Builder, const EncodedTables &Tables) {
  // The callback's further parameters depend on the version of LLVM.
  Builder.registerOptimizerLastEPCallback(
      [&Tables](ModulePassManager &Passes, auto...) {
        Passes.addPass(EmitTablesPass{{}, &Tables});
      });
}

void addImmediateTables(PassBuilder &Builder, const EncodedTables &Tables) {
  Builder.getPassInstrumentationCallbacks()
      ->registerBeforeNonSkippedPassCallback([&Tables](StringRef, Any Unit) {
        if (const auto *const *M = any_cast<const Module *>(&Unit))
          EmitTablesPass{{}, &Tables}.emitOnce(const_cast<Module &>(**M));
      });
}

} // namespace numatype
