// The code of a translation unit that matters to us: all that the user wrote,
// and whatever code generation can reach from there. No callback of Clang's
// sees implicit members, or the bodies in a precompiled header or module.

#ifndef NUMATYPE_PLUGIN_AST_UNIT_H
#define NUMATYPE_PLUGIN_AST_UNIT_H

#include "clang/AST/DeclCXX.h"
#include "clang/AST/PrettyDeclStackTrace.h"
#include "llvm/ADT/SetVector.h"

namespace numatype {

class Unit {
public:
  /// \p Roots are the declarations that Clang handed to code generation.
  Unit(clang::ASTContext &Context, llvm::ArrayRef<clang::Decl *> Roots);

  clang::ASTContext &context() const { return Context; }

  /// Definitions of functions and of global variables.
  llvm::ArrayRef<clang::Decl *> bodies() const { return Bodies.getArrayRef(); }

  /// The bodies outside library code.
  llvm::SmallVector<clang::Decl *> userBodies() const;

  /// Every function that is defined or mentioned, by its first declaration.
  llvm::ArrayRef<clang::FunctionDecl *> functions() const {
    return Functions.getArrayRef();
  }

  /// The user's classes, and the others that are constructed or destroyed.
  llvm::ArrayRef<const clang::CXXRecordDecl *> classes() const {
    return Classes.getArrayRef();
  }

  /// The user's static_asserts.
  llvm::ArrayRef<clang::StaticAssertDecl *> assertions() const {
    return Assertions.getArrayRef();
  }

private:
  template <class Range> void addAssertionsAmong(Range Declarations);
  void addRoot(clang::Decl &D);
  void addFunction(clang::FunctionDecl *Function);
  void addGlobal(clang::VarDecl &Variable);
  void addClass(clang::QualType T);
  void addClass(const clang::CXXRecordDecl *Class);
  void addDeclarations(clang::DeclStmt &Declarations);
  void addMentionedBy(clang::Stmt &S);
  void addMentionedInConstant(clang::Stmt *S);
  void addMentionedInConstant(clang::VarDecl &Variable);

  clang::ASTContext &Context;
  llvm::SetVector<clang::Decl *> Bodies;
  llvm::SetVector<clang::FunctionDecl *> Functions;
  llvm::SetVector<const clang::CXXRecordDecl *> Classes;
  llvm::SetVector<clang::StaticAssertDecl *> Assertions;
};

/// The definition of \p Function, if it has one that can run.
clang::FunctionDecl *definitionOf(const clang::FunctionDecl &Function);

/// While one exists, a crash report names the body that was being worked on.
class WorkingOn : clang::PrettyDeclStackTraceEntry {
public:
  explicit WorkingOn(clang::Decl &Body)
      : PrettyDeclStackTraceEntry(Body.getASTContext(), &Body,
                                  Body.getLocation(), "numatype: rewriting") {}
};

} // namespace numatype

#endif
