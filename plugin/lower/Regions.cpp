#include "lower/Regions.h"

#include "Marks.h"
#include "lower/Chain.h"
#include "lower/Runtime.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/Local.h"

namespace numatype {
using namespace llvm;
using marks::RegionKind;

static bool isMark(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  return Call && is_contained({marks::Begin, marks::End, marks::Note},
                              Call->getCalledOperand()->getName());
}

static int64_t constantArgument(const CallInst &Mark, unsigned Index) {
  return cast<ConstantInt>(Mark.getArgOperand(Index))->getSExtValue();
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

/// The calls on a path from \p Begin to its end. Walking backwards leaves out
/// the paths that escape the region, by an exception or a jump.
static SmallSetVector<CallBase *, 8> callsIn(CallInst &Begin) {
  SmallSetVector<CallBase *, 8> Calls;
  SmallSetVector<Instruction *, 8> Starts;
  for (User *End : Begin.users())
    Starts.insert(cast<Instruction>(End));

  for (size_t Next = 0; Next < Starts.size(); ++Next) {
    Instruction *I = Starts[Next];
    BasicBlock *Block = I->getParent();
    for (; I && I != &Begin; I = I->getPrevNode())
      if (isa<CallBase>(I) && !isMark(*I))
        Calls.insert(cast<CallBase>(I));
    if (!I)
      for (BasicBlock *Predecessor : predecessors(Block))
        Starts.insert(Predecessor->getTerminator());
  }
  return Calls;
}

namespace {

class RegionDecoder {
public:
  explicit RegionDecoder(Function &F) : Dominators(F) {}

  /// Marks must come in the order of their emission, so outer regions first.
  void decode(CallInst &Mark) {
    const StringRef Name = Mark.getCalledOperand()->getName();
    if (Name == marks::Note)
      Notes[constantArgument(Mark, 0)] = &Mark;
    else if (Name == marks::Begin)
      addRegion(Mark);
  }

  RegionOwners take() { return std::move(Owners); }

private:
  /// Comparing places within a block would renumber it after every insertion.
  bool dominates(const Instruction &Earlier, const Instruction &Later) const {
    return Dominators.dominates(Earlier.getParent(), Later.getParent());
  }

  void addRegion(CallInst &Begin) {
    const auto Kind = static_cast<RegionKind>(constantArgument(Begin, 0));
    Value *Owner = emitOwner(Begin, Kind);
    for (CallBase *Call : callsIn(Begin)) {
      if (!dominates(Begin, *Call))
        continue;
      auto &Chain = Owners[Call];
      if (Owner)
        Chain.push_back(Owner);
      else if (Kind == RegionKind::Outer && !Chain.empty())
        Chain.pop_back();
    }
  }

  Value *emitOwner(CallInst &Begin, RegionKind Kind) {
    IRBuilder<> B(&Begin);
    Value *Base = Begin.getArgOperand(1);
    Value *First = Begin.getArgOperand(2);
    if (mayNotExist(*Base))
      return nullptr;
    switch (Kind) {
    case RegionKind::Node:
      return runtime::node(B, First);
    case RegionKind::Address:
      return B.CreatePtrAdd(Base, First);
    case RegionKind::Loaded:
      // The pointer may be a member of a packed struct.
      return B.CreatePtrAdd(B.CreateAlignedLoad(B.getPtrTy(),
                                                B.CreatePtrAdd(Base, First),
                                                Align(1)),
                            Begin.getArgOperand(3));
    case RegionKind::NotedNode:
    case RegionKind::NotedAddress:
      return emitNoted(Begin, Kind);
    case RegionKind::Barrier:
      return barrier(B.getContext());
    case RegionKind::Outer:
      return nullptr;
    }
    llvm_unreachable("unknown kind of region");
  }

  Value *emitNoted(CallInst &Begin, RegionKind Kind) {
    const CallInst *Note = Notes.lookup(constantArgument(Begin, 2));
    if (!Note || !dominates(*Note, Begin))
      return nullptr;
    IRBuilder<> B(&Begin);
    Value *Number = Note->getArgOperand(2);
    return Kind == RegionKind::NotedNode
               ? runtime::node(B, Number)
               : B.CreatePtrAdd(Note->getArgOperand(1), Number);
  }

  DominatorTree Dominators;
  DenseMap<int64_t, const CallInst *> Notes;
  RegionOwners Owners;
};

} // namespace

RegionOwners takeRegions(Function &F) {
  SmallVector<CallInst *> Marks;
  for (Instruction &I : instructions(F))
    if (isMark(I))
      Marks.push_back(cast<CallInst>(&I));
  if (Marks.empty())
    return RegionOwners();

  RegionDecoder Decoder(F);
  for (CallInst *Mark : Marks)
    Decoder.decode(*Mark);
  SmallVector<WeakTrackingVH> Unwanted;
  for (CallInst *Mark : Marks) {
    if (Mark->arg_size() > 1 && mayNotExist(*Mark->getArgOperand(1)))
      Unwanted.emplace_back(Mark->getArgOperand(1));
  }
  for (CallInst *Mark : Marks)
    Mark->dropAllReferences();
  for (CallInst *Mark : Marks)
    Mark->eraseFromParent();
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Unwanted);
  return Decoder.take();
}

} // namespace numatype
