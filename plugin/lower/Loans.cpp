#include "lower/Loans.h"

#include "Marks.h"
#include "lower/Runtime.h"

#include "llvm/IR/Assumptions.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

namespace numatype {
using namespace llvm;

namespace {

struct LentLocal {
  Value *Size = nullptr;
  /// By term: the variable that has the runtime's receipt, or 0.
  std::array<Value *, 2> Receipts{};

  Value *&receipt(marks::LoanTerm Term) {
    return Receipts[static_cast<size_t>(Term)];
  }
};

} // namespace

static SmallVector<CallInst *> callsOf(Module &M, StringRef Mark) {
  SmallVector<CallInst *> Calls;
  if (Function *Callee = M.getFunction(Mark))
    for (User *Call : Callee->users())
      Calls.push_back(cast<CallInst>(Call));
  return Calls;
}

static Value *newReceipt(Function &F) {
  IRBuilder<> B(&F.front().front());
  Value *Receipt = B.CreateAlloca(B.getInt32Ty());
  B.SetInsertPoint(F.front().getFirstNonPHIOrDbgOrAlloca());
  B.CreateStore(B.getInt32(0), Receipt);
  return Receipt;
}

static void lend(CallInst &Mark, LentLocal &Local) {
  const auto Term = static_cast<marks::LoanTerm>(
      cast<ConstantInt>(Mark.getArgOperand(2))->getZExtValue());
  Local.Size = Mark.getArgOperand(1);
  Value *&Receipt = Local.receipt(Term);
  if (!Receipt)
    Receipt = newReceipt(*Mark.getFunction());
  IRBuilder<> B(&Mark);
  CallInst *Loan = runtime::lend(
      B, Term == marks::LoanTerm::Step ? "lend_for_call" : "lend",
      Mark.getArgOperand(0), Local.Size, B.CreateLoad(B.getInt32Ty(), Receipt));
  // So it gets a guard, by which the runtime learns the owner's node.
  addAssumptions(*Loan, {marks::Allocates});
  B.CreateStore(Loan, Receipt);
  Mark.eraseFromParent();
}

static void reclaimAt(CallInst &Mark, LentLocal Local, marks::LoanTerm Term) {
  Value *Receipt = Local.receipt(Term);
  if (!Receipt)
    return;
  IRBuilder<> B(&Mark);
  Value *Held = B.CreateLoad(B.getInt32Ty(), Receipt);
  B.CreateStore(B.getInt32(0), Receipt);
  B.SetInsertPoint(SplitBlockAndInsertIfThen(B.CreateIsNotNull(Held), &Mark,
                                             /*Unreachable=*/false));
  runtime::reclaim(B, Mark.getArgOperand(0), Local.Size, Held);
}

void lowerLoans(Module &M) {
  DenseMap<Value *, LentLocal> Lent;
  for (CallInst *Mark : callsOf(M, marks::Lend))
    lend(*Mark, Lent[Mark->getArgOperand(0)]);
  for (CallInst *Mark : callsOf(M, marks::Reclaim)) {
    reclaimAt(*Mark, Lent.lookup(Mark->getArgOperand(0)),
              marks::LoanTerm::Step);
    Mark->eraseFromParent();
  }
  // An exception may have cut a step short.
  for (CallInst *Mark : callsOf(M, marks::Untrack))
    for (const auto Term : {marks::LoanTerm::Step, marks::LoanTerm::Life})
      reclaimAt(*Mark, Lent.lookup(Mark->getArgOperand(0)), Term);
  for (const StringRef Name : {marks::Lend, marks::Reclaim})
    if (Function *Mark = M.getFunction(Name))
      Mark->eraseFromParent();
}

} // namespace numatype
