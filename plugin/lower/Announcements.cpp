#include "lower/Announcements.h"

#include "lower/Runtime.h"

namespace numatype {
using namespace llvm;

static bool startsThread(StringRef Callee) {
  return Callee == "pthread_create" ||
         Callee.starts_with("_ZNSt6thread15_M_start_thread");
}

/// Boost.Context's `make_fcontext(top, size, function)` is often linked
/// statically, where the runtime could not come between it and its caller.
static bool makesFiber(const CallBase &Call, StringRef Callee) {
  return (Callee == "make_fcontext" ||
          Callee.starts_with("_ZN5boost7context6detail13make_fcontextE")) &&
         Call.arg_size() == 3 &&
         Call.getArgOperand(0)->getType()->isPointerTy() &&
         Call.getArgOperand(1)->getType()->isIntegerTy(64);
}

void announce(CallBase &Call) {
  if (Call.isIndirectCall())
    return;
  const StringRef Callee = Call.getCalledOperand()->getName();
  IRBuilder<> B(&Call);
  if (startsThread(Callee))
    runtime::startThread(B);
  else if (makesFiber(Call, Callee))
    runtime::fiberStack(B, Call.getArgOperand(0), Call.getArgOperand(1));
}

} // namespace numatype
