#include "lower/QuickPaths.h"

#include "lower/Link.h"

#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"

namespace numatype {
using namespace llvm;
namespace layout = detail::layout;
using detail::link_state;

static Value *at(IRBuilderBase &B, Value *Base, uint64_t Offset) {
  return B.CreatePtrAdd(Base, B.getInt64(Offset));
}

/// Volatile, as what was inferred about calls of this function does not allow for
/// it.
static Value *loadAt(IRBuilderBase &B, Type *T, Value *Base, uint64_t Offset) {
  LoadInst *Load = loadState(B, T, at(B, Base, Offset));
  Load->setVolatile(true);
  return Load;
}

/// Loads \p Bits at \p Offset, and widens them to a word.
static Value *wordAt(IRBuilderBase &B, Value *Base, uint64_t Offset,
                     unsigned Bits = 64) {
  return B.CreateZExt(loadAt(B, B.getIntNTy(Bits), Base, Offset),
                      B.getInt64Ty());
}

static Value *pointerAt(IRBuilderBase &B, Value *Base, uint64_t Offset) {
  return loadAt(B, B.getPtrTy(), Base, Offset);
}

static void storeAt(IRBuilderBase &B, Value *Base, uint64_t Offset, Value *V) {
  B.CreateStore(V, at(B, Base, Offset), /*isVolatile=*/true)
      ->setNoSanitizeMetadata();
}

/// Relative to the FS segment, so the same for every thread.
static Value *threadState(IRBuilderBase &B) {
  constexpr unsigned SegmentFS = 257;
  const std::string Text =
      ("movq " + Twine(layout::thread_symbol) + "@GOTTPOFF(%rip), $0").str();
  // With a side effect, it is repeated rather than kept in a register.
  CallInst *Offset = B.CreateCall(
      InlineAsm::get(FunctionType::get(B.getPtrTy(SegmentFS), false), Text,
                     "=r", /*hasSideEffects=*/true));
  Offset->setDoesNotThrow();
  return Offset;
}

void storeCurrentSlot(IRBuilderBase &B, Value *Slot) {
  storeAt(B, threadState(B), layout::current, Slot);
}

static Value *sliceAt(IRBuilderBase &B, Value *Slices, Value *Offset) {
  return B.CreateGEP(B.getIntNTy(layout::slice_bytes * CHAR_BIT), Slices,
                     B.CreateLShr(Offset, detail::slice_shift));
}

static std::optional<unsigned> constantSizeClass(const Value *Size) {
  const auto *Bytes = dyn_cast_or_null<ConstantInt>(Size);
  if (!Bytes || Bytes->getZExtValue() > detail::largest_cached_size)
    return std::nullopt;
  unsigned SizeClass = 1;
  while (detail::size_of_class(SizeClass) < Bytes->getZExtValue())
    ++SizeClass;
  return SizeClass;
}

static BasicBlock &blockAfter(IRBuilderBase &B) {
  BasicBlock *Here = B.GetInsertBlock();
  return *BasicBlock::Create(B.getContext(), "", Here->getParent(),
                             Here->getNextNode());
}

void QuickPath::require(Value *Condition) {
  BasicBlock &Next = blockAfter(B);
  B.CreateCondBr(Condition, &Next, &Slow,
                 MDBuilder(B.getContext()).createBranchWeights(64, 1));
  B.SetInsertPoint(&Next);
}

Value *QuickPath::directSliceOf(Value *Address) {
  const auto Load = [&](Type *T, size_t Offset) {
    return loadFromLink(B, T, B.getInt64(Offset));
  };
  // The end comes first, since it is 0 until something is placed.
  Address = B.CreatePtrToInt(Address, B.getInt64Ty());
  require(B.CreateICmpULT(Address,
                          Load(B.getInt64Ty(), offsetof(link_state, direct_end))));
  Value *FromBegin = B.CreateBinaryIntrinsic(
      Intrinsic::usub_with_overflow, Address,
      Load(B.getInt64Ty(), offsetof(link_state, reservation_begin)));
  require(B.CreateNot(B.CreateExtractValue(FromBegin, 1)));
  Value *Offset = B.CreateExtractValue(FromBegin, 0);
  return sliceAt(B, Load(B.getPtrTy(), offsetof(link_state, slices)), Offset);
}

static Value *cacheFor(IRBuilderBase &B, Value *Thread, Value *Slot) {
  return pointerAt(B, B.CreateGEP(B.getPtrTy(), Thread, Slot), layout::caches);
}

Value *QuickPath::listOffset(Value *Size) {
  if (const std::optional<unsigned> SizeClass = constantSizeClass(Size))
    return B.getInt64(*SizeClass * layout::list_bytes);
  constexpr uint64_t Step = 16;
  constexpr uint64_t Largest = Step * (sizeof(link_state::list_by_size) - 1);
  require(B.CreateICmpULE(Size, B.getInt64(Largest)));
  Value *Index =
      B.CreateUDiv(B.CreateAdd(Size, B.getInt64(Step - 1)), B.getInt64(Step));
  Value *Words = loadFromLink(
      B, B.getInt8Ty(),
      B.CreateAdd(Index, B.getInt64(offsetof(link_state, list_by_size))));
  return B.CreateMul(B.CreateZExt(Words, B.getInt64Ty()),
                     B.getInt64(sizeof(void *)));
}

bool QuickPath::mayPop(const Value &Size) {
  return !isa<Constant>(Size) || constantSizeClass(&Size);
}

Value *QuickPath::pop(Value *Size, Value *Owner) {
  Value *Slot = nullptr;
  if (Owner)
    Slot = wordAt(B, directSliceOf(Owner), layout::slice_answer, 8);
  else
    require(isMode(B, detail::link_mode::direct));
  Value *Thread = threadState(B);
  Value *Cache =
      cacheFor(B, Thread, Owner ? Slot : wordAt(B, Thread, layout::current, 16));
  Value *List = B.CreatePtrAdd(Cache, listOffset(Size));

  Value *Block = pointerAt(B, List, layout::list_first);
  require(B.CreateIsNotNull(Block));
  Value *Counts = B.CreateBinaryIntrinsic(
      Intrinsic::uadd_with_overflow,
      loadAt(B, B.getInt32Ty(), List, layout::list_counts),
      B.getInt32(layout::counts_of_pop));
  require(B.CreateNot(B.CreateExtractValue(Counts, 1)));
  storeAt(B, List, layout::list_counts, B.CreateExtractValue(Counts, 0));
  storeAt(B, List, layout::list_first, pointerAt(B, Block, 0));
  return Block;
}

void QuickPath::push(Value *Block, Value *Size) {
  Value *Slice = directSliceOf(Block);
  Value *SizeClass = B.CreateZExt(
      loadState(B, B.getInt8Ty(), at(B, Slice, layout::slice_size_class)),
      B.getInt64Ty());
  // The list's address then need not wait for the slice.
  if (const std::optional<unsigned> Expected = constantSizeClass(Size)) {
    require(B.CreateICmpEQ(SizeClass, B.getInt64(*Expected)));
    SizeClass = B.getInt64(*Expected);
  }
  Value *Window = wordAt(B, Slice, layout::slice_window, 8);
  Value *Cache = cacheFor(B, threadState(B), Window);
  Value *List = B.CreatePtrAdd(
      Cache, B.CreateMul(SizeClass, B.getInt64(layout::list_bytes)));

  Value *Counts = loadAt(B, B.getInt32Ty(), List, layout::list_counts);
  require(B.CreateIsNotNull(B.CreateTrunc(Counts, B.getInt16Ty())));
  storeAt(B, List, layout::list_counts, B.CreateSub(Counts, B.getInt32(1)));
  storeAt(B, Block, 0, pointerAt(B, List, layout::list_first));
  storeAt(B, List, layout::list_first, Block);
}

} // namespace numatype
