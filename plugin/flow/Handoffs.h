// Which objects a piece of code leaves within reach of code that the plugin
// cannot follow it into, and that may run on another thread.

#ifndef NUMATYPE_PLUGIN_FLOW_HANDOFFS_H
#define NUMATYPE_PLUGIN_FLOW_HANDOFFS_H

#include "flow/Paths.h"

namespace numatype {

class Handoffs {
public:
  using Objects = llvm::SmallVector<AccessPath, 0>;

  Handoffs(const Unit &Code, Summaries &Callees)
      : Code(Code), Callees(Callees) {}

  /// The objects that \p S leaves for a task or a callback to change.
  Objects at(clang::Stmt &S, Paths &Body);

  /// The objects in which \p Call collects results while it works for a handle.
  Objects resultsOf(clang::Stmt &Call, Paths &Body);

private:
  Objects by(clang::FunctionDecl &Definition);
  bool isTask(clang::LambdaExpr &Lambda, const clang::Decl &WrittenIn);
  llvm::ArrayRef<const clang::Decl *> callersOf(const clang::Decl *Body);

  const Unit &Code;
  Summaries &Callees;
  llvm::DenseMap<const clang::Decl *, Objects> ByFunction;
  /// Empty until it is first needed.
  llvm::DenseMap<const clang::Decl *, llvm::SmallVector<const clang::Decl *, 1>>
      Callers;
};

} // namespace numatype

#endif
