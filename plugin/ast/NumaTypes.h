// Recognising what <numatype.hpp> declares.

#ifndef NUMATYPE_PLUGIN_AST_NUMATYPES_H
#define NUMATYPE_PLUGIN_AST_NUMATYPES_H

#include "clang/AST/DeclTemplate.h"

#include <optional>

namespace numatype {

inline constexpr int Interleaved = -1, Ordinary = -2, Striped = -3;

/// In place of a node that make_on is given at run time.
inline constexpr int AnyNode = std::numeric_limits<int>::min();

struct NumaType {
  const clang::ClassTemplateSpecializationDecl *Decl;
  clang::QualType Value;
  int Node;

  /// A numa<U*,k> or numa<std::atomic<U*>,k> places only the pointer.
  bool ownsNothing() const;
};

/// `::numa`, if the unit has one. It need not be ours.
const clang::ClassTemplateDecl *globalNumaTemplate(clang::ASTContext &Context);
bool isNumaTemplate(const clang::ClassTemplateDecl &Template);

/// \p T if it is a numa<T,k>.
std::optional<NumaType> asNuma(clang::QualType T);
std::optional<NumaType> asNuma(const clang::CXXRecordDecl *Class);

/// The numa<T,k> that \p T is, is an array of, or has as its one such base.
std::optional<NumaType> numaBehind(clang::QualType T);

/// The numa<> that std::make_unique, or its like, allocates storage for.
std::optional<NumaType> numaMadeBy(const clang::FunctionDecl &Function);

/// T, if \p Function is a numatype::make_on<T>; otherwise null.
clang::QualType typeMadeOnNode(const clang::FunctionDecl *Function);

/// k, if \p Class is a NumaAllocator<T,k>.
std::optional<int> nodeOfAllocator(const clang::CXXRecordDecl *Class);

/// Every numa<T,k> that the unit has instantiated.
llvm::SmallVector<NumaType> instantiatedNumas(clang::ASTContext &Context);

bool isBorrowed(const clang::FieldDecl &Field);
bool isMarkedPlaceable(const clang::CXXRecordDecl &Class);

bool isNamed(const clang::NamedDecl &D, llvm::ArrayRef<llvm::StringRef> Names);

/// Whether \p D is `numatype::<Name>`, or `numatype::detail::<Name>`.
bool isOurs(const clang::NamedDecl *D, llvm::StringRef Name);

/// Whether \p S declares a numatype::scope.
bool opensScope(const clang::Stmt &S);

/// Whether \p D is in a system header or one of ours: code the user cannot fix.
bool isLibraryCode(const clang::Decl &D);

/// Whether \p D is anywhere inside `std` or one of its implementations' own
/// namespaces.
bool isStandardLibrary(const clang::Decl &D);

} // namespace numatype

#endif
