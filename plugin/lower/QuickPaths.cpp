#include "lower/QuickPaths.h"

#include "lower/Calls.h"
#include "lower/Link.h"
#include "lower/Runtime.h"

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

/// Volatile, as what was inferred about calls of this function does not allow
/// for it.
static Value *loadAt(IRBuilderBase &B, Type *T, Value *Address) {
  LoadInst *Load = loadState(B, T, Address);
  Load->setVolatile(true);
  return Load;
}

static void storeAt(IRBuilderBase &B, Value *Address, Value *V) {
  B.CreateStore(V, Address, /*isVolatile=*/true)->setNoSanitizeMetadata();
}

static Value *byteAt(IRBuilderBase &B, Value *Base, uint64_t Offset) {
  return B.CreateZExt(loadState(B, B.getInt8Ty(), at(B, Base, Offset)),
                      B.getInt64Ty());
}

/// Worked out for each access, so that it becomes a part of that instruction.
static Value *listPart(IRBuilderBase &B, Value *Cache, Value *ListOffset,
                       uint64_t Part) {
  return at(B, B.CreatePtrAdd(Cache, ListOffset), Part);
}

static Value *threadState(IRBuilderBase &B) {
  const std::string Symbol = layout::thread_symbol;
  // With a side effect, it is repeated rather than kept in a register.
  const auto Assemble = [&](unsigned AddressSpace, const std::string &Text,
                            StringRef Constraints) {
    CallInst *State = B.CreateCall(
        InlineAsm::get(FunctionType::get(B.getPtrTy(AddressSpace), false), Text,
                       Constraints, /*hasSideEffects=*/true));
    State->setDoesNotThrow();
    return State;
  };
  // Relative to this segment, it is the same for every thread.
  constexpr unsigned SegmentFS = 257;
  if (runtime::isX86(*B.GetInsertBlock()->getModule()))
    return Assemble(SegmentFS, "movq " + Symbol + "@GOTTPOFF(%rip), $0", "=r");
  return Assemble(0,
                  "adrp $0, :gottprel:" + Symbol + "\n" +
                      "ldr $0, [$0, :gottprel_lo12:" + Symbol + "]\n" +
                      "mrs x17, tpidr_el0\nadd $0, $0, x17",
                  "=r,~{x17}");
}

void storeCurrentSlot(IRBuilderBase &B, Value *Slot) {
  storeAt(B, at(B, threadState(B), layout::current), Slot);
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
                 MDBuilder(B.getContext()).createBranchWeights(16, 1));
  B.SetInsertPoint(&Next);
}

static Value *directEnd(IRBuilderBase &B) {
  return loadFromLink(B, B.getInt64Ty(),
                      B.getInt64(offsetof(link_state, direct_end)));
}

Value *QuickPath::directSliceOf(Value *Address) {
  const auto Load = [&](Type *T, size_t Offset) {
    return loadFromLink(B, T, B.getInt64(Offset));
  };
  // The end comes first, since it is 0 until something is placed.
  Address = B.CreatePtrToInt(Address, B.getInt64Ty());
  require(B.CreateICmpULT(Address, directEnd(B)));
  Value *FromBegin = B.CreateBinaryIntrinsic(
      Intrinsic::usub_with_overflow, Address,
      Load(B.getInt64Ty(), offsetof(link_state, reservation_begin)));
  require(B.CreateNot(B.CreateExtractValue(FromBegin, 1)));
  Value *Offset = B.CreateExtractValue(FromBegin, 0);
  return sliceAt(B, Load(B.getPtrTy(), offsetof(link_state, slices)), Offset);
}

static Value *cacheFor(IRBuilderBase &B, Value *Thread, Value *Slot) {
  return loadAt(B, B.getPtrTy(),
                at(B, B.CreateGEP(B.getPtrTy(), Thread, Slot), layout::caches));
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
  // In a register, or a member's address would be worked out for each test.
  if (Owner)
    Slot = byteAt(B, directSliceOf(inRegister(B, Owner)), layout::slice_answer);
  else
    require(B.CreateIsNotNull(directEnd(B)));
  Value *Thread = threadState(B);
  if (!Owner)
    Slot =
        B.CreateZExt(loadAt(B, B.getInt16Ty(), at(B, Thread, layout::current)),
                     B.getInt64Ty());
  Value *Cache = cacheFor(B, Thread, Slot);
  Value *List = listOffset(Size);

  Value *Block =
      loadAt(B, B.getPtrTy(), listPart(B, Cache, List, layout::list_first));
  require(B.CreateIsNotNull(Block));
  Value *Counts =
      loadAt(B, B.getInt32Ty(), listPart(B, Cache, List, layout::list_counts));
  // An addition that does not carry. As such it would take a second
  // instruction.
  Value *Sum = B.CreateBinaryIntrinsic(Intrinsic::usub_with_overflow, Counts,
                                       B.getInt32(-layout::counts_of_pop));
  require(B.CreateExtractValue(Sum, 1));
  Value *Counted = B.CreateExtractValue(Sum, 0);
  storeAt(B, listPart(B, Cache, List, layout::list_counts), Counted);
  storeAt(B, listPart(B, Cache, List, layout::list_first),
          loadAt(B, B.getPtrTy(), Block));
  return Block;
}

void QuickPath::push(Value *Block, Value *Size) {
  Value *Slice = directSliceOf(Block);
  Value *Thread = threadState(B);
  // The slice only confirms these guesses, so the list need not wait for it.
  Value *Guess = B.CreateZExt(
      loadAt(B, B.getInt8Ty(), at(B, Thread, layout::latest_freed)),
      B.getInt64Ty());
  Value *SizeClass = nullptr;
  if (const std::optional<unsigned> Expected = constantSizeClass(Size)) {
    static_assert(layout::slice_window == 0 && layout::slice_size_class == 1);
    SizeClass = B.getInt64(*Expected);
    Value *Both = B.CreateAdd(B.CreateTrunc(Guess, B.getInt16Ty()),
                              B.getInt16(*Expected << CHAR_BIT));
    require(B.CreateICmpEQ(loadState(B, B.getInt16Ty(), Slice), Both));
  } else {
    SizeClass = byteAt(B, Slice, layout::slice_size_class);
    require(B.CreateICmpEQ(byteAt(B, Slice, layout::slice_window), Guess));
  }
  Value *Cache = cacheFor(B, Thread, Guess);
  Value *List = B.CreateMul(SizeClass, B.getInt64(layout::list_bytes));

  Value *Counts =
      loadAt(B, B.getInt32Ty(), listPart(B, Cache, List, layout::list_counts));
  require(B.CreateIsNotNull(B.CreateTrunc(Counts, B.getInt16Ty())));
  storeAt(B, listPart(B, Cache, List, layout::list_counts),
          B.CreateSub(Counts, B.getInt32(1)));
  Value *First = listPart(B, Cache, List, layout::list_first);
  storeAt(B, Block, loadAt(B, B.getPtrTy(), First));
  storeAt(B, First, Block);
}

} // namespace numatype
