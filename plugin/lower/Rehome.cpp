#include "lower/Rehome.h"

#include "Marks.h"
#include "lower/Labels.h"
#include "lower/Runtime.h"
#include "lower/Simplify.h"
#include "numatype/abi.hpp"

#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/EscapeEnumerator.h"

namespace numatype {
using namespace llvm;
using marks::RehomeRole;

namespace {

struct RehomeLabel {
  static std::optional<RehomeLabel> among(AttributeList Attributes) {
    if (std::optional<LabelValues> Found = findLabel(Attributes, marks::Rehome))
      return RehomeLabel{std::move(*Found)};
    return std::nullopt;
  }

  RehomeRole role() const { return static_cast<RehomeRole>(Values[0]); }
  int64_t classId() const { return Values[1]; }
  ArrayRef<int64_t> table() const { return ArrayRef(Values).drop_front(2); }
  bool isPinned() const {
    return static_cast<detail::part_kind>(table().front()) ==
           detail::part_kind::pinned_vector;
  }

  LabelValues Values;
};

} // namespace

static GlobalVariable *layoutFor(Module &M, const RehomeLabel &Label) {
  const std::string Name = ("numatype.layout." + Twine(Label.classId())).str();
  if (GlobalVariable *Known = M.getNamedGlobal(Name))
    return Known;
  IRBuilder<> B(M.getContext());
  Value *OperatorNew =
      M.getOrInsertFunction("_Znwm", B.getPtrTy(), B.getInt64Ty()).getCallee();
  Constant *Layout = ConstantStruct::getAnon(
      {cast<Constant>(OperatorNew),
       ConstantDataArray::get(M.getContext(), Label.table())});
  auto *Variable =
      new GlobalVariable(M, Layout->getType(), /*isConstant=*/true,
                         GlobalValue::PrivateLinkage, Layout, Name);
  Variable->setUnnamedAddr(GlobalValue::UnnamedAddr::Global);
  return Variable;
}

static bool isNeverPlaced(Value *Object) {
  return simplified({Object}).empty();
}

static Instruction *pointAfter(CallBase &Call) {
  auto *Invoke = dyn_cast<InvokeInst>(&Call);
  if (!Invoke)
    return Call.getNextNode();
  BasicBlock *Edge = SplitEdge(Call.getParent(), Invoke->getNormalDest());
  return &*Edge->getFirstInsertionPt();
}

static void rehomeAt(CallBase &Call, const RehomeLabel &Label) {
  const RehomeRole Role = Label.role();
  IRBuilder<> B(Role == RehomeRole::Replaces ? &Call : pointAfter(Call));
  B.SetCurrentDebugLocation(Call.getDebugLoc());
  const auto Rehome = [&](Value *Object, Value *To, Value *From) {
    // Passing an address that is not needed would keep a local in memory.
    if (!isNeverPlaced(To))
      runtime::rehome(B, Object, To, layoutFor(*Call.getModule(), Label),
                      Label.isPinned() ? From
                                       : Constant::getNullValue(B.getPtrTy()));
  };
  Value *This = Call.getArgOperand(0), *Other = Call.getArgOperand(1);
  if (Role == RehomeRole::Relocates)
    runtime::rehomeElements(B, This, layoutFor(*Call.getModule(), Label));
  else
    Rehome(Role == RehomeRole::Replaces ? Other : This, This, Other);
  if (Role == RehomeRole::Exchanges)
    Rehome(Other, Other, This);
}

static void rehomeAtMoves(Function &F) {
  const std::optional<RehomeLabel> Own = RehomeLabel::among(F.getAttributes());
  SmallVector<std::pair<CallBase *, RehomeLabel>> Moves;
  for (Instruction &I : instructions(F)) {
    auto *Call = dyn_cast<CallBase>(&I);
    if (!Call || Call->isMustTailCall())
      continue;
    std::optional<RehomeLabel> Label =
        RehomeLabel::among(Call->getAttributes());
    if (!Label || Label->role() == RehomeRole::None)
      continue;
    // The class's own code keeps iterators across a swap with its temporary.
    const bool IsInternal = Own && Own->classId() == Label->classId();
    if (!IsInternal || Label->role() == RehomeRole::Relocates)
      Moves.emplace_back(Call, std::move(*Label));
  }
  for (const auto &[Call, Label] : Moves)
    rehomeAt(*Call, Label);
}

static void pauseThroughout(Function &F) {
  BasicBlock &Entry = F.getEntryBlock();
  IRBuilder<> B(&Entry, Entry.getFirstNonPHIOrDbgOrAlloca());
  runtime::pauseRehoming(B);
  EscapeEnumerator Exits(F, "unwind.resume_rehoming");
  while (IRBuilder<> *Exit = Exits.Next())
    runtime::resumeRehoming(*Exit);
}

void rehomeAtMoves(Module &M) {
  for (Function &F : M)
    if (!F.isDeclaration() &&
        hasLabel(F.getAttributes(), marks::PausesRehoming))
      pauseThroughout(F);
    else
      rehomeAtMoves(F);
}

bool dropNeedlessRehoming(Function &F) {
  if (!runtime::rehomes(*F.getParent()))
    return false;
  bool Changed = false;
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (Value *To = runtime::rehomedTo(I); To && isNeverPlaced(To)) {
      I.eraseFromParent();
      Changed = true;
    }
  return Changed;
}

} // namespace numatype
