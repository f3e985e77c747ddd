// A *gate* stands in for a call that needs a guard, and takes its owners as
// further arguments. It jumps straight to the callee while nothing is placed,
// or if it can tell that the callee will not ask for the current node.
//
// Each unit has its own gates, since the linker may bind one name differently
// in different objects.

#ifndef NUMATYPE_PLUGIN_LOWER_GATES_H
#define NUMATYPE_PLUGIN_LOWER_GATES_H

#include "lower/Markers.h"

#include <map>

namespace numatype {

class Gates {
public:
  /// Sends \p Call through a gate, if its signature allows. Returns whether it
  /// was replaced.
  bool reroute(llvm::CallBase &Call, const Chain &Owners);

  /// The call that each gate makes once something is placed. It has a chain.
  llvm::ArrayRef<llvm::CallBase *> calls() const { return Calls; }

private:
  /// For each owner, the argument of the gate that it is.
  using Sources = llvm::SmallVector<unsigned, 2>;
  using Key = std::tuple<llvm::Value *, llvm::FunctionType *, void *, Sources,
                         std::optional<Marker>>;

  llvm::Function &create(llvm::CallBase &Model, llvm::AttributeList Attributes,
                         unsigned ExtraCount, const Sources &Owners,
                         std::optional<Marker> Sparing);

  std::map<Key, llvm::Function *> Known;
  llvm::SmallVector<llvm::CallBase *> Calls;
};

} // namespace numatype

#endif
