#include "lower/MarkedOwners.h"

#include "lower/Chain.h"
#include "lower/Runtime.h"

#include "llvm/IR/IntrinsicInst.h"

namespace numatype {
using namespace llvm;
using marks::RegionKind;

bool isMark(const Instruction &I, StringRef Name) {
  const auto *Call = dyn_cast<CallInst>(&I);
  return Call && Call->getCalledOperand()->getName() == Name;
}

bool isMark(const Instruction &I) {
  return isMark(I, marks::Begin) || isMark(I, marks::End) ||
         isMark(I, marks::Note);
}

static int64_t constantArgument(const CallInst &Mark, unsigned Index) {
  return cast<ConstantInt>(Mark.getArgOperand(Index))->getSExtValue();
}

RegionKind kindOf(const CallInst &Begin) {
  return static_cast<RegionKind>(constantArgument(Begin, 0) & 0xff);
}

static bool hasFlag(const CallInst &Begin, marks::RegionFlag Flag) {
  return (constantArgument(Begin, 0) & Flag) != 0;
}

static bool leadsOnlyToMarks(const Value &V) {
  return all_of(V.users(), [](const User *U) {
    const auto *I = dyn_cast<Instruction>(U);
    return I && (isMark(*I) || (isa<LoadInst, IntrinsicInst>(I) &&
                                !I->use_empty() && leadsOnlyToMarks(*I)));
  });
}

/// A variable that the program names only in code which is folded away need not
/// be defined anywhere.
static bool mayNotExist(const Value &Root) {
  if (isa<LoadInst, IntrinsicInst>(Root))
    return mayNotExist(*cast<User>(Root).getOperand(0));
  const auto *Global = dyn_cast<GlobalVariable>(&Root);
  return Global && Global->isDeclaration() && leadsOnlyToMarks(*Global);
}

/// An index may be read before the program has given it a value.
static Value *emitDefined(IRBuilderBase &B, Value *Number) {
  return isa<ConstantInt>(Number) ? Number : B.CreateFreeze(Number);
}

/// \p Pointer plus \p Offset, which still defers if the pointer is null.
static Value *emitMemberOf(IRBuilderBase &B, Value *Pointer, Value *Offset) {
  constexpr uint64_t NullPageSize = 4096;
  Value *Member = B.CreatePtrAdd(Pointer, emitDefined(B, Offset));
  if (const auto *Known = dyn_cast<ConstantInt>(Offset);
      Known && Known->getZExtValue() < NullPageSize)
    return Member;
  return B.CreateSelect(B.CreateIsNull(Pointer), Pointer, Member);
}

MarkedOwners::MarkedOwners(Function &F, ArrayRef<CallInst *> Marks) : Early(F) {
  for (const CallInst *Mark : Marks)
    if (isMark(*Mark, marks::Note))
      Notes[constantArgument(*Mark, 0)] = Mark;
  if (!Notes.empty())
    Dominators.recalculate(F);
}

Value *MarkedOwners::emitOwner(CallInst &Begin) {
  if (mayNotExist(*Begin.getArgOperand(1)))
    return nullptr;
  IRBuilder<> B(&Begin);
  Value *Owner = emitOfKind(B, Begin);
  if (Owner && !isBarrier(*Owner) && hasFlag(Begin, marks::OnlyIfPlaced))
    return runtime::ifPlaced(B, Owner);
  return Owner;
}

Value *MarkedOwners::emitOfKind(IRBuilderBase &B, CallInst &Begin) {
  switch (kindOf(Begin)) {
  case RegionKind::Node:
    return runtime::node(B, Begin.getArgOperand(2));
  case RegionKind::Address:
    return emitAddress(B, Begin);
  case RegionKind::Loaded:
    if (Value *Pointer = emitRead(B, Begin, B.getPtrTy()))
      return emitMemberOf(B, Pointer, Begin.getArgOperand(3));
    return nullptr;
  case RegionKind::LoadedNode:
    if (Value *K = emitRead(B, Begin,
                            B.getIntNTy(constantArgument(Begin, 3) * CHAR_BIT)))
      return runtime::node(B, K);
    return nullptr;
  case RegionKind::PerNode:
    return runtime::perNode(B, emitDefined(B, Begin.getArgOperand(2)));
  case RegionKind::LoadedPerNode:
    // It is peeked at, and a node's number is in the low bytes.
    if (Value *Word = emitRead(B, Begin, B.getPtrTy()))
      return runtime::perNode(B, B.CreatePtrToInt(Word, B.getInt64Ty()));
    return nullptr;
  case RegionKind::NotedNode:
  case RegionKind::NotedAddress:
    return emitNoted(B, Begin);
  case RegionKind::Barrier:
    return barrier(B.getContext());
  case RegionKind::Outer:
  case RegionKind::Caller:
    return nullptr;
  }
  llvm_unreachable("unknown kind of region");
}

Value *MarkedOwners::emitAddress(IRBuilderBase &B, CallInst &Begin) {
  Value *Base = Begin.getArgOperand(1);
  if (hasFlag(Begin, marks::BaseAtEntry))
    Base = Early.atEntry(*Base, EarlyReads::ThroughCapture);
  return Base ? B.CreatePtrAdd(Base, Begin.getArgOperand(2)) : nullptr;
}

Value *MarkedOwners::emitRead(IRBuilderBase &B, CallInst &Begin, Type *T) {
  if (hasFlag(Begin, marks::LoadAtEntry))
    if (Value *Base =
            Early.atEntry(*Begin.getArgOperand(1), EarlyReads::ArgumentOnly))
      return Early.peekAtEntry(*Base, constantArgument(Begin, 2));
  Value *Address = emitAddress(B, Begin);
  if (!Address)
    return nullptr;
  return hasFlag(Begin, marks::CheckedLoad) ? runtime::peek(B, Address)
                                            : loadUnaligned(B, T, Address);
}

Value *MarkedOwners::emitNoted(IRBuilderBase &B, CallInst &Begin) {
  const CallInst *Note = Notes.lookup(constantArgument(Begin, 2));
  // In one block, code generation puts the note first.
  if (!Note || !Dominators.dominates(Note->getParent(), Begin.getParent()))
    return nullptr;
  Value *Number = Note->getArgOperand(2);
  return kindOf(Begin) == RegionKind::NotedNode
             ? runtime::node(B, Number)
             : B.CreatePtrAdd(Note->getArgOperand(1), Number);
}

} // namespace numatype
