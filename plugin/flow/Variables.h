// What one body does with its variables, parameters and captures, gathered in
// one pass.

#ifndef NUMATYPE_PLUGIN_FLOW_VARIABLES_H
#define NUMATYPE_PLUGIN_FLOW_VARIABLES_H

#include "flow/Changes.h"

namespace numatype {

class Variables {
public:
  /// An expression, and the statement that it is part of.
  using Value = std::pair<clang::Expr *, clang::Stmt *>;

  struct Use {
    Transfer Out;
    clang::Stmt *At;
    /// What goes out is the variable's address, and not what it holds.
    bool IsAddress;
  };

  struct Variable {
    AccessPath Root;
    /// What a local pointer or reference is set to.
    llvm::SmallVector<Value, 1> Values = {};
    llvm::SmallVector<Use, 1> Uses = {};
    /// Where it loses its old value, by an assignment or a move.
    llvm::SmallVector<clang::Stmt *, 1> Ends = {};
    bool IsReleased = false, IsDeleted = false;
  };

  explicit Variables(Paths &Body);

  /// `this` is listed under null.
  const auto &all() const { return ByRoot; }
  const Variable *find(const clang::ValueDecl *Root) const;

  /// The references and pointers that the body returns.
  llvm::ArrayRef<Value> returned() const { return Returned; }
  const Changes &changes() const { return Changed; }

  Summary::Reach stores() const { return Stores; }

  /// The object that \p Source is, or iterates over, with local references and
  /// iterators replaced by what they were set to.
  MaybePath resolve(clang::Expr &Source) const;

private:
  void visit(clang::Stmt &S);
  void visitInitialiser(const clang::CXXCtorInitializer &Initialiser);
  void visitDeclared(clang::VarDecl &Declared, clang::Stmt &At);
  void visitTransfers(clang::Stmt &S);
  void letEscape(clang::Expr &Argument, clang::Stmt &Call,
                 const Transfers &Shown);
  void visitReturn(clang::ReturnStmt &Return);
  void visitCast(clang::CastExpr &Cast);
  Summary::Reach reachOfStore(const MaybePath &Path) const;
  void hand(clang::Expr &Source, const Destination &To, clang::Stmt &At);
  void addUse(Transfer Out, clang::Stmt &At);
  Variable *namedBy(clang::Expr *E);
  Variable &variable(const AccessPath &Path);

  Paths &Body;
  Changes Changed;
  Summary::Reach Stores = Summary::Nowhere;
  llvm::MapVector<const clang::ValueDecl *, Variable> ByRoot;
  llvm::SmallVector<Value, 1> Returned;
};

} // namespace numatype

#endif
