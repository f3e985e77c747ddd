// Where the values of one body's variables end up.
//
// Each transfer out of a variable gives it a fate, or a share in the fate of
// the variable that it goes into. Fates spread along those edges until they
// settle.

#ifndef NUMATYPE_PLUGIN_FLOW_FLOWS_H
#define NUMATYPE_PLUGIN_FLOW_FLOWS_H

#include "flow/ControlFlow.h"
#include "flow/Variables.h"

#include <deque>

namespace numatype {

class Flows {
public:
  Flows(clang::Decl &Body, Summaries &Callees);

  Paths &paths() { return Finder; }
  const Variables &variables() const { return Used; }
  const Changes &changes() const { return Used.changes(); }
  const Scopes &scopes();
  const ControlFlow &controlFlow();

  /// What becomes of the value that \p Local has at \p Site, as far as the
  /// first pointer or reference that it is stored through.
  Fate nearFate(const clang::ValueDecl &Local, const clang::Stmt &Site);

  /// The same, on to where a local pointer leads, or is itself stored.
  Fate farFate(const clang::ValueDecl &Local) const {
    return fateOf(&Local, Far);
  }

  /// The far fate of what a local pointer or reference leads into.
  Fate pointeeFate(const clang::ValueDecl &Alias) const {
    return fateOf(&Alias, Pointee);
  }

  /// Whether the pointer or number that the keeper of \p Local is found by
  /// stays the same from \p Site until the program itself reads it.
  bool isSettled(const Fate &Where, const clang::ValueDecl *Local,
                 const clang::Stmt &Site);

  llvm::SmallVector<Summary::Operand> operandFates() const;
  MaybePath resultPath() const { return fateOf(nullptr, Result).Keeper; }

private:
  enum Aspect { Near, Far, Pointee, Address, Result };
  using Key = std::pair<const clang::ValueDecl *, int>;

  struct Node {
    Fate Own;
    /// Those that share its fate, each with whether that is only a guess.
    llvm::SmallVector<std::pair<Node *, bool>, 1> Sharers;
  };

  /// What one step does with one variable.
  struct StepUse {
    Fate Out;
    bool Ends = false;
  };

  void connectUses(const Variables::Variable &Holder);
  void connectPointee(Node &Pointee, Variables::Value Set,
                      const AccessPath *Alias);
  void connect(Node &From, const Destination &To, const clang::Stmt &At,
               Aspect Depth);
  void settle();
  bool isAmong(const Changes::History *Changed, const clang::Stmt *Step);
  void indexByStep(const Variables::Variable &Holder);
  Node &node(const clang::ValueDecl *Root, Aspect Which);
  Fate fateOf(const clang::ValueDecl *Root, Aspect Which) const;

  Paths Finder;
  const Variables Used;
  std::optional<Scopes> Layout;
  std::optional<ControlFlow> Graph;
  std::deque<Node> Nodes;
  llvm::DenseMap<Key, Node *> NodesByKey;
  llvm::DenseMap<const clang::ValueDecl *,
                 llvm::DenseMap<const clang::Stmt *, StepUse>>
      UsesByStep;
  llvm::DenseMap<const Changes::History *, llvm::DenseSet<const clang::Stmt *>>
      ChangingSteps;
};

} // namespace numatype

#endif
