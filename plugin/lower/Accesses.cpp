#include "lower/Accesses.h"

#include "lower/Link.h"
#include "lower/Runtime.h"
#include "lower/StartUp.h"
#include "numatype/abi.hpp"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

namespace numatype {
using namespace llvm;

namespace {

struct MemoryAccess {
  Instruction *At;
  Value *Address;
  bool Stores;
  /// Null for one that is taken to lie in one line.
  Value *Size = nullptr;
};

} // namespace

static SmallVector<MemoryAccess, 2> accessesOf(Instruction &I) {
  if (isa<LoadInst, StoreInst>(I))
    return {{&I, getLoadStorePointerOperand(&I), isa<StoreInst>(I)}};
  if (isa<AtomicRMWInst, AtomicCmpXchgInst>(I))
    return {{&I, I.getOperand(0), true}};
  if (auto *Copy = dyn_cast<MemTransferInst>(&I))
    return {{&I, Copy->getRawSource(), false, Copy->getLength()},
            {&I, Copy->getRawDest(), true, Copy->getLength()}};
  if (auto *Fill = dyn_cast<MemSetInst>(&I))
    return {{&I, Fill->getRawDest(), true, Fill->getLength()}};
  return {};
}

/// A frame is always its own thread's, and constants stay in every cache.
static bool mayBeRemote(const Value &Address) {
  const Value *Object = getUnderlyingObject(&Address);
  const auto *Global = dyn_cast<GlobalVariable>(Object);
  return Address.getType()->getPointerAddressSpace() == 0 &&
         !isa<AllocaInst>(Object) &&
         !(Global && (Global->isConstant() || Global->isThreadLocal()));
}

static Value *isTracedLine(IRBuilderBase &B, Value *Address) {
  Value *Line = B.CreateLShr(B.CreatePtrToInt(Address, B.getInt64Ty()),
                             detail::traced_line_shift);
  return B.CreateICmpULT(
      B.CreateMul(Line, B.getInt64(detail::traced_line_factor)),
      B.getInt64(detail::traced_line_bound));
}

static void reportAccess(const MemoryAccess &Access) {
  IRBuilder<> B(Access.At);
  const auto *Size = dyn_cast_or_null<ConstantInt>(Access.Size);
  if (Access.Size &&
      (!Size || Size->getZExtValue() > 1U << detail::traced_line_shift))
    return runtime::accessRange(B, Access.Address, Access.Size, Access.Stores);
  // At -O0 a branch would spill every live value, and save nothing.
  if (Access.At->getFunction()->hasOptNone())
    return runtime::accessRange(B, Access.Address, B.getInt64(1),
                                Access.Stores);
  B.SetInsertPoint(SplitBlockAndInsertIfThen(
      isTracedLine(B, Access.Address), Access.At->getIterator(),
      /*Unreachable=*/false,
      MDBuilder(B.getContext()).createUnlikelyBranchWeights()));
  runtime::access(B, Access.Address, Access.Stores);
}

/// A resolver runs before the runtime can be called.
static bool runsBeforeRelocation(const Function &F) {
  return any_of(F.users(), IsaPred<GlobalIFunc>);
}

static void reportIfLarge(IRBuilderBase &B, GlobalVariable &Global) {
  constexpr uint64_t SmallestWorthAdvice = 128 << 10;
  if (Global.isDeclarationForLinker() || Global.hasAppendingLinkage() ||
      !mayBeRemote(Global))
    return;
  uint64_t Size =
      Global.getDataLayout().getTypeAllocSize(Global.getValueType());
  if (Size >= SmallestWorthAdvice)
    runtime::tracedVariable(B, &Global, Size);
}

void traceAccesses(Module &M) {
  SmallVector<MemoryAccess, 0> Found;
  for (Function &F : M)
    if (!runsBeforeRelocation(F))
      for (Instruction &I : instructions(F))
        for (const MemoryAccess &Access : accessesOf(I))
          if (mayBeRemote(*Access.Address) && !isStateAccess(I))
            Found.push_back(Access);
  for (const MemoryAccess &Access : Found)
    reportAccess(Access);
  IRBuilder<> AtLoad(atLoad(M));
  runtime::traced(AtLoad);
  for (GlobalVariable &Global : M.globals())
    reportIfLarge(AtLoad, Global);
}

} // namespace numatype
