// The *closure* of a type: the classes that an object of it may own.

#ifndef NUMATYPE_PLUGIN_RETYPE_CLOSURE_H
#define NUMATYPE_PLUGIN_RETYPE_CLOSURE_H

#include "ast/Unit.h"

namespace numatype {

class Closure {
public:
  /// Follows fields, pointees, bases and template arguments from \p Roots, and
  /// polymorphic classes to those that \p Code derives from them. Stops at
  /// borrowed members, and at a numa<>, which has a closure of its own.
  Closure(const Unit &Code, llvm::ArrayRef<clang::QualType> Roots);

  /// Whether \p T is, or leads to, one of the classes.
  bool contains(clang::QualType T) const;
  bool contains(const clang::CXXRecordDecl *Class) const;

  /// Those that are defined, nearest first.
  llvm::SmallVector<const clang::CXXRecordDecl *> definitions() const;

private:
  void add(clang::QualType T);
  void add(llvm::ArrayRef<clang::TemplateArgument> Arguments);
  void expand(const clang::CXXRecordDecl &Class);
  bool mayStandInForMember(const clang::CXXRecordDecl &Derived) const;

  llvm::SetVector<const clang::CXXRecordDecl *> Classes;
};

clang::QualType typeOfClass(const clang::CXXRecordDecl &Class);

} // namespace numatype

#endif
