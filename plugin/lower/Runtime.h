// Calls to the runtime, as numatype/abi.hpp declares them.

#ifndef NUMATYPE_PLUGIN_LOWER_RUNTIME_H
#define NUMATYPE_PLUGIN_LOWER_RUNTIME_H

#include "llvm/IR/IRBuilder.h"

namespace numatype::runtime {

/// Owners are given outermost first.
using Owners = llvm::ArrayRef<llvm::Value *>;

llvm::Value *node(llvm::IRBuilderBase &B, llvm::Value *K);
llvm::Value *perNode(llvm::IRBuilderBase &B, llvm::Value *K);
bool isNode(const llvm::Value &V);

/// The pointer at \p Address, or null if that cannot be read.
llvm::Value *peek(llvm::IRBuilderBase &B, llvm::Value *Address);
bool isPeek(const llvm::Value &V);
bool peeks(const llvm::Module &M);

/// \p Owner if it answers with a node, and otherwise null.
llvm::Value *ifPlaced(llvm::IRBuilderBase &B, llvm::Value *Owner);
bool isIfPlaced(const llvm::Value &V);

/// One owner that answers as all of \p Chain does.
llvm::Value *pick(llvm::IRBuilderBase &B, Owners Chain);

/// Whether \p V is a call that does nothing but work out an owner.
bool givesOwner(const llvm::Value &V);

/// Keeps the calls that begin placing where they are, from now on: a test for
/// quiet must not skip them.
void pinNodeCalls(llvm::Module &M);

llvm::Function &declareRelay(llvm::Module &M, llvm::StringRef Form);

llvm::Value *enter(llvm::IRBuilderBase &B, Owners Chain);
void leave(llvm::IRBuilderBase &B, llvm::Value *Token);

/// A token with which `leave` restores the node that is current now.
llvm::Value *save(llvm::IRBuilderBase &B);

void handOver(llvm::IRBuilderBase &B, llvm::Value *Callee, Owners Chain);
llvm::Value *takeOver(llvm::IRBuilderBase &B, llvm::Value *Callee);

/// The one or two owners that the runtime takes, innermost first.
llvm::SmallVector<llvm::Value *, 2> ownerArguments(llvm::IRBuilderBase &B,
                                                   Owners Chain);

/// In these two, \p Arguments are a size and then `ownerArguments`.
llvm::Function &declareNew(llvm::IRBuilderBase &B, llvm::StringRef Form,
                           llvm::ArrayRef<llvm::Value *> Arguments);
llvm::CallInst *newThrough(llvm::IRBuilderBase &B, llvm::Value *Operator,
                           llvm::ArrayRef<llvm::Value *> Arguments);

void attach(llvm::IRBuilderBase &B, llvm::Value *Link, llvm::Value *Operators);
void detach(llvm::IRBuilderBase &B, llvm::Value *Link);

bool isX86(const llvm::Module &M);

/// Whether code for this target can do some of the runtime's work itself.
bool hasQuickPaths(const llvm::Module &M);
void forbidAssembly(llvm::Module &M);

/// Bytes that belong to a node, at \p Offset in some object.
struct Range {
  int64_t Offset, Size, Node;
};

void track(llvm::IRBuilderBase &B, llvm::Value *Object, Range R);
void trackForThread(llvm::IRBuilderBase &B, llvm::Value *Object, Range R);
void untrack(llvm::IRBuilderBase &B, llvm::Value *Object, Range R);

/// Whether \p M may track a range of no more than \p Size bytes.
bool tracksAtMost(const llvm::Module &M, uint64_t Size);

/// \p Form is the function's name. It returns a receipt, as \p Earlier is one.
llvm::CallInst *lend(llvm::IRBuilderBase &B, llvm::StringRef Form,
                     llvm::Value *Local, llvm::Value *Size,
                     llvm::Value *Earlier);
void reclaim(llvm::IRBuilderBase &B, llvm::Value *Local, llvm::Value *Size,
             llvm::Value *Receipt);

void startThread(llvm::IRBuilderBase &B);
void fiberStack(llvm::IRBuilderBase &B, llvm::Value *Top, llvm::Value *Size);

void rehome(llvm::IRBuilderBase &B, llvm::Value *Object, llvm::Value *To,
            llvm::Value *Layout, llvm::Value *From);
void rehomeElements(llvm::IRBuilderBase &B, llvm::Value *Vector,
                    llvm::Value *Layout);
void pauseRehoming(llvm::IRBuilderBase &B);
void resumeRehoming(llvm::IRBuilderBase &B);

/// The owner that \p V rehomes for, if it is a call of `rehome`.
llvm::Value *rehomedTo(const llvm::Value &V);
bool rehomes(const llvm::Module &M);
llvm::SmallVector<llvm::Function *> functionsThatRehome(llvm::Module &M);

void traced(llvm::IRBuilderBase &B);
void tracedVariable(llvm::IRBuilderBase &B, llvm::Value *Begin, uint64_t Size);
void access(llvm::IRBuilderBase &B, llvm::Value *Address, bool Stores);
void accessRange(llvm::IRBuilderBase &B, llvm::Value *Begin, llvm::Value *Size,
                 bool Stores);

void unguarded(llvm::IRBuilderBase &B, llvm::StringRef Class,
               llvm::StringRef Unit);

} // namespace numatype::runtime

#endif
