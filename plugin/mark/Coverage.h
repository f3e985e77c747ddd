// How much of a unit is rewritten: all of it, or with `scope=closure` only what
// may work for a numa<> or a NUMATYPE_PLACEABLE class that the unit sees.

#ifndef NUMATYPE_PLUGIN_MARK_COVERAGE_H
#define NUMATYPE_PLUGIN_MARK_COVERAGE_H

#include "Marks.h"
#include "Options.h"
#include "flow/MayAllocate.h"
#include "retype/Closure.h"

namespace numatype {

class Coverage {
public:
  Coverage(const Unit &Code, RewriteScope Scope);

  /// Whether calls to \p Function should allocate for its owner argument.
  bool coversCalls(const clang::FunctionDecl &Function) const;

  /// Whether \p Body should have its claims marked.
  bool coversBody(clang::Decl &Body) const;

  marks::UnitCoverage summarise(const MayAllocate &Allocates) const;

private:
  bool isPlaceable(clang::QualType T) const;
  void addMethodsAndCallees();

  const Unit &Code;
  const RewriteScope Scope;
  const Closure Placeable;
  /// By first declaration: the functions that may run for a placed object.
  llvm::SetVector<const clang::FunctionDecl *> Working;
};

} // namespace numatype

#endif
