// A body's clang::CFG, with its steps as nodes. Each dataflow question is asked
// of one step, by a walk of bounded length, so that time stays linear.

#ifndef NUMATYPE_PLUGIN_FLOW_CONTROLFLOW_H
#define NUMATYPE_PLUGIN_FLOW_CONTROLFLOW_H

#include "flow/Scopes.h"

namespace numatype {

class ControlFlow {
public:
  ControlFlow(clang::Decl &Body, const Scopes &Layout);

  enum Direction { Backward, Forward };
  enum Verdict { Continue, Stop, Fail };

  /// Asked of each step on the way; of null for code that is no step, such as a
  /// destructor, or whatever ran before a handler.
  using Judge = llvm::function_ref<Verdict(clang::Stmt *)>;

  /// Whether every path from \p Start is stopped before it fails. \p AtEdge is
  /// the verdict on the function's entry or exit. A long walk fails.
  bool walk(const clang::Stmt *Start, Direction Way, Verdict AtEdge,
            Judge OfStep) const;

private:
  struct Node {
    enum { Step, Join, Edge } Kind;
    clang::Stmt *Code = nullptr;
    std::array<llvm::SmallVector<unsigned, 2>, 2> Neighbours = {};
  };

  unsigned nodeFor(clang::Stmt *Step);
  void link(unsigned From, unsigned To);

  std::vector<Node> Nodes;
  llvm::DenseMap<const clang::Stmt *, unsigned> OfSteps;
};

} // namespace numatype

#endif
