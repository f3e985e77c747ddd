// Which code may end the life of an object that it did not make, or let another
// thread do so. In doubt, it may.

#ifndef NUMATYPE_PLUGIN_FLOW_MAYFREE_H
#define NUMATYPE_PLUGIN_FLOW_MAYFREE_H

#include "clang/AST/Decl.h"
#include "llvm/ADT/DenseMap.h"

namespace numatype {

class MayFree {
public:
  /// Whether \p S may itself, apart from its operands.
  bool at(clang::Stmt &S);

private:
  bool within(clang::Stmt &S);
  bool byCalling(const clang::FunctionDecl &Function);

  llvm::DenseMap<const clang::FunctionDecl *, bool> ByFunction;
};

} // namespace numatype

#endif
