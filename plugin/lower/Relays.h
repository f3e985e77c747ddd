// A guard that seldom runs still costs its function code, a landing pad and a
// saved register. A *relay* takes those on: it makes the call for its caller.

#ifndef NUMATYPE_PLUGIN_LOWER_RELAYS_H
#define NUMATYPE_PLUGIN_LOWER_RELAYS_H

#include "lower/Chain.h"

#include "llvm/ADT/DenseMap.h"

namespace numatype {

class Relays {
public:
  /// Sends an indirect call through a relay, if its signature allows. The relay
  /// joins the end of the module, with \p Owners as the chain of its one call.
  /// Returns whether \p Call was replaced.
  bool reroute(llvm::CallBase &Call, const Chain &Owners);

private:
  llvm::DenseMap<std::pair<llvm::FunctionType *, llvm::AttributeList>,
                 llvm::SmallDenseMap<unsigned, llvm::Function *>>
      BySignatureAndOwners;
};

} // namespace numatype

#endif
