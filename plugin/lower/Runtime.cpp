#include "lower/Runtime.h"

#include "numatype/abi.hpp"

#include "llvm/IR/Module.h"
#include "llvm/TargetParser/Triple.h"
#include "llvm/Transforms/Utils/Local.h"

namespace numatype::runtime {
using namespace llvm;

static FunctionCallee declare(IRBuilderBase &B, const Twine &Name, Type *Result,
                              ArrayRef<Value *> Arguments) {
  SmallVector<Type *, 3> Parameters;
  for (Value *Argument : Arguments)
    Parameters.push_back(Argument->getType());
  return B.GetInsertBlock()->getModule()->getOrInsertFunction(
      (detail::abi_prefix + Name).str(),
      FunctionType::get(Result, Parameters, /*isVarArg=*/false));
}

static CallInst *call(IRBuilderBase &B, const Twine &Name, Type *Result,
                      ArrayRef<Value *> Arguments) {
  CallInst *Call = B.CreateCall(declare(B, Name, Result, Arguments), Arguments);
  Call->setDoesNotThrow();
  return Call;
}

static CallInst *callPreservingRegisters(IRBuilderBase &B, const Twine &Name,
                                         Type *Result,
                                         ArrayRef<Value *> Arguments) {
  CallInst *Call = call(B, Name, Result, Arguments);
  // A plain call differs only in saving more, and is far quicker to compile.
  if (!Call->getFunction()->hasOptNone())
    Call->setCallingConv(CallingConv::PreserveMost);
  Function *Callee = Call->getCalledFunction();
  Callee->setCallingConv(CallingConv::PreserveMost);
  // The dynamic linker's lazy resolver would not preserve them.
  Callee->addFnAttr(Attribute::NonLazyBind);
  return Call;
}

Value *node(IRBuilderBase &B, Value *K) {
  CallInst *Call =
      call(B, "node", B.getPtrTy(), B.CreateSExtOrTrunc(K, B.getInt32Ty()));
  // Its answer never changes, so it may be shared, hoisted and dropped.
  Call->setDoesNotAccessMemory();
  Call->addFnAttr(Attribute::WillReturn);
  return Call;
}

Value *perNode(IRBuilderBase &B, Value *K) {
  return call(B, "per_node", B.getPtrTy(), B.CreateTrunc(K, B.getInt32Ty()));
}

static void doesNotCapture(CallInst &Call, unsigned Argument) {
#if LLVM_VERSION_MAJOR >= 21
  Call.addParamAttr(Argument, Attribute::getWithCaptureInfo(
                                  Call.getContext(), CaptureInfo::none()));
#else
  Call.addParamAttr(Argument, Attribute::NoCapture);
#endif
}

/// A call that may be dropped, and that lets no local escape: its result is
/// only ever an owner.
static Value *query(IRBuilderBase &B, StringRef Name, Value *Address,
                    MemoryEffects Reads) {
  CallInst *Call = callPreservingRegisters(B, Name, B.getPtrTy(), Address);
  Call->setMemoryEffects(Reads);
  Call->addFnAttr(Attribute::WillReturn);
  doesNotCapture(*Call, 0);
  return Call;
}

Value *peek(IRBuilderBase &B, Value *Address) {
  return query(B, "peek", Address,
               MemoryEffects::inaccessibleOrArgMemOnly(ModRefInfo::Ref));
}

Value *ifPlaced(IRBuilderBase &B, Value *Owner) {
  return query(B, "if_placed", Owner,
               MemoryEffects::inaccessibleMemOnly(ModRefInfo::Ref));
}

static bool isCallTo(StringRef Wanted, const Value &V) {
  const auto *Call = dyn_cast<CallInst>(&V);
  StringRef Name = Call ? Call->getCalledOperand()->getName() : "";
  return Name.consume_front(detail::abi_prefix) && Name == Wanted;
}

bool isNode(const Value &V) { return isCallTo("node", V); }
bool isPeek(const Value &V) { return isCallTo("peek", V); }
bool peeks(const Module &M) {
  return M.getFunction((detail::abi_prefix + Twine("peek")).str());
}
bool isIfPlaced(const Value &V) { return isCallTo("if_placed", V); }

Value *pick(IRBuilderBase &B, Owners Chain) {
  if (Chain.empty())
    return Constant::getNullValue(B.getPtrTy());
  Value *Outer = Chain.front();
  for (Value *Inner : Chain.drop_front())
    Outer = callPreservingRegisters(B, "pick", B.getPtrTy(), {Inner, Outer});
  return Outer;
}

SmallVector<Value *, 2> ownerArguments(IRBuilderBase &B, Owners Chain) {
  if (Chain.size() == 1)
    return {Chain.back()};
  return {Chain.back(), pick(B, Chain.drop_back())};
}

static StringRef suffixFor(Owners Chain) {
  return Chain.size() == 1 ? "" : "2";
}

bool givesOwner(const Value &V) {
  return isPeek(V) || isIfPlaced(V) || isCallTo("pick", V) ||
         isCallTo("take_over", V);
}

void pinNodeCalls(Module &M) {
  Function *Node = M.getFunction((detail::abi_prefix + Twine("node")).str());
  if (!Node)
    return;
  for (User *Use : make_early_inc_range(Node->users()))
    if (auto *Call = dyn_cast<CallInst>(Use))
      if (!RecursivelyDeleteTriviallyDeadInstructions(Call))
        Call->removeFnAttr(Attribute::Memory);
}

Function &declareRelay(Module &M, StringRef Form) {
  return *cast<Function>(
      M.getOrInsertFunction((detail::abi_prefix + Form).str(),
                            Type::getVoidTy(M.getContext()))
          .getCallee());
}

Value *enter(IRBuilderBase &B, Owners Chain) {
  return callPreservingRegisters(B, "enter" + suffixFor(Chain), B.getInt32Ty(),
                                 ownerArguments(B, Chain));
}

void leave(IRBuilderBase &B, Value *Token) {
  callPreservingRegisters(B, "leave", B.getVoidTy(), Token);
}

Value *save(IRBuilderBase &B) { return call(B, "save", B.getInt32Ty(), {}); }

void handOver(IRBuilderBase &B, Value *Callee, Owners Chain) {
  callPreservingRegisters(B, "hand_over", B.getVoidTy(),
                          {Callee, pick(B, Chain)});
}

Value *takeOver(IRBuilderBase &B, Value *Callee) {
  return callPreservingRegisters(B, "take_over", B.getPtrTy(), Callee);
}

Function &declareNew(IRBuilderBase &B, StringRef Form,
                     ArrayRef<Value *> Arguments) {
  return *cast<Function>(declare(B, Form + suffixFor(Arguments.drop_front()),
                                 B.getPtrTy(), Arguments)
                             .getCallee());
}

CallInst *newThrough(IRBuilderBase &B, Value *Operator,
                     ArrayRef<Value *> Arguments) {
  // A lone owner is its own outer one.
  const std::array All{Arguments[0], Arguments[1], Arguments.back(), Operator};
  return B.CreateCall(declare(B, "new_through", B.getPtrTy(), All), All);
}

void attach(IRBuilderBase &B, Value *Link, Value *Operators) {
  call(B, "attach", B.getVoidTy(), {Link, Operators})->setTailCall();
}

void detach(IRBuilderBase &B, Value *Link) {
  call(B, "detach", B.getVoidTy(), Link)->setTailCall();
}

static constexpr StringLiteral NoAssembly = "numatype.no_assembly";

void forbidAssembly(Module &M) { M.getOrInsertNamedMetadata(NoAssembly); }

static Triple targetOf(const Module &M) { return Triple(M.getTargetTriple()); }

bool isX86(const Module &M) { return targetOf(M).getArch() == Triple::x86_64; }

bool hasQuickPaths(const Module &M) {
  return (isX86(M) || targetOf(M).getArch() == Triple::aarch64) &&
         M.getDataLayout().getPointerSize() == sizeof(uint64_t) &&
         !M.getNamedMetadata(NoAssembly);
}

static void callOnRange(IRBuilderBase &B, StringRef Name, Value *Object,
                        Range R) {
  call(B, Name, B.getVoidTy(),
       {B.CreatePtrAdd(Object, B.getInt64(R.Offset)), B.getInt64(R.Size),
        ConstantInt::getSigned(B.getInt32Ty(), R.Node)});
}

void track(IRBuilderBase &B, Value *Object, Range R) {
  callOnRange(B, "track", Object, R);
}

void trackForThread(IRBuilderBase &B, Value *Object, Range R) {
  callOnRange(B, "track_for_thread", Object, R);
}

void untrack(IRBuilderBase &B, Value *Object, Range R) {
  callOnRange(B, "untrack", Object, R);
}

bool tracksAtMost(const Module &M, uint64_t Size) {
  const Function *Track =
      M.getFunction((detail::abi_prefix + Twine("track")).str());
  return Track && any_of(Track->users(), [&](const User *Call) {
           const auto *Bytes = isa<CallBase>(Call)
                                   ? dyn_cast<ConstantInt>(Call->getOperand(1))
                                   : nullptr;
           return !Bytes || Bytes->getZExtValue() <= Size;
         });
}

CallInst *lend(IRBuilderBase &B, StringRef Form, Value *Local, Value *Size,
               Value *Earlier) {
  return call(B, Form, B.getInt32Ty(), {Local, Size, Earlier});
}

void reclaim(IRBuilderBase &B, Value *Local, Value *Size, Value *Receipt) {
  call(B, "reclaim", B.getVoidTy(), {Local, Size, Receipt});
}

void startThread(IRBuilderBase &B) {
  call(B, "start_thread", B.getVoidTy(), {});
}

void fiberStack(IRBuilderBase &B, Value *Top, Value *Size) {
  call(B, "fiber_stack", B.getVoidTy(), {Top, Size});
}

void rehome(IRBuilderBase &B, Value *Object, Value *To, Value *Layout,
            Value *From) {
  CallInst *Call = callPreservingRegisters(B, "rehome", B.getVoidTy(),
                                           {Object, To, Layout, From});
  // Only a local that does not escape is known to hold no numa<>.
  for (const unsigned Argument : {0, 1, 3})
    doesNotCapture(*Call, Argument);
}

void rehomeElements(IRBuilderBase &B, Value *Vector, Value *Layout) {
  call(B, "rehome_elements", B.getVoidTy(), {Vector, Layout});
}

void pauseRehoming(IRBuilderBase &B) {
  call(B, "pause_rehoming", B.getVoidTy(), {})
      ->setOnlyAccessesInaccessibleMemory();
}

void resumeRehoming(IRBuilderBase &B) {
  call(B, "resume_rehoming", B.getVoidTy(), {})
      ->setOnlyAccessesInaccessibleMemory();
}

Value *rehomedTo(const Value &V) {
  return isCallTo("rehome", V) ? cast<CallInst>(V).getArgOperand(1) : nullptr;
}

bool rehomes(const Module &M) {
  return M.getFunction((detail::abi_prefix + Twine("rehome")).str());
}

SmallVector<Function *> functionsThatRehome(Module &M) {
  SmallVector<Function *> Callers;
  for (StringRef Name : {"rehome", "rehome_elements", "pause_rehoming"})
    if (Function *Callee = M.getFunction((detail::abi_prefix + Name).str()))
      for (User *Call : Callee->users())
        Callers.push_back(cast<CallBase>(Call)->getFunction());
  return Callers;
}

void traced(IRBuilderBase &B) { call(B, "traced", B.getVoidTy(), {}); }

void tracedVariable(IRBuilderBase &B, Value *Begin, uint64_t Size) {
  call(B, "traced_variable", B.getVoidTy(), {Begin, B.getInt64(Size)});
}

void access(IRBuilderBase &B, Value *Address, bool Stores) {
  call(B, "access", B.getVoidTy(), {Address, B.getInt32(Stores)});
}

void accessRange(IRBuilderBase &B, Value *Begin, Value *Size, bool Stores) {
  call(B, "access_range", B.getVoidTy(),
       {Begin, B.CreateZExtOrTrunc(Size, B.getInt64Ty()), B.getInt32(Stores)});
}

void unguarded(IRBuilderBase &B, StringRef Class, StringRef Unit) {
  call(B, "unguarded", B.getVoidTy(),
       {B.CreateGlobalString(Class), B.CreateGlobalString(Unit)});
}

} // namespace numatype::runtime
