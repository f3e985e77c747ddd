// What lies where in an object.

#ifndef NUMATYPE_PLUGIN_AST_LAYOUT_H
#define NUMATYPE_PLUGIN_AST_LAYOUT_H

#include "ast/NumaTypes.h"

#include "llvm/ADT/SetVector.h"

namespace numatype {

/// Whether a \p T could keep hold of an allocation. In doubt, it could.
bool holdsPointers(clang::QualType T);

/// Whether moving a \p T hands memory over. Moving anything else only copies
/// it.
bool ownsMemory(clang::QualType T);

/// Whether a copy of a \p T may lead to the same memory as the original.
bool copiesShareMemory(clang::QualType T);

/// Whether even a const \p Class can be given memory to keep.
bool hasMutablePointers(const clang::CXXRecordDecl &Class);

/// Whether \p T is a pointer, or a class that is used like one.
bool isPointerLike(clang::QualType T);

int64_t offsetOf(const clang::FieldDecl &Field);

/// \p T without sugar, qualifiers or array bounds.
const clang::Type *bareElement(clang::QualType T);

/// Of bare elements.
using TypeSet = llvm::SmallSetVector<const clang::Type *, 16>;

const clang::CXXRecordDecl *definedClass(const clang::Type &T);

struct Subobject {
  clang::QualType Type;
  int64_t Offset;
};

/// The non-virtual bases and the fields. A union's members may not be alive.
llvm::SmallVector<Subobject> subobjectsOf(const clang::ASTContext &Context,
                                          clang::QualType T);

/// Where a smart pointer, iterator or view keeps its address.
std::optional<int64_t> firstPointerOffset(const clang::ASTContext &Context,
                                          clang::QualType T);

/// A numa<>, or an array of them, inside an object or the whole of it.
struct NumaPart {
  NumaType Type;
  int64_t Offset, Size;
};

/// Outer parts come before those inside them. Of a long array of classes that
/// embed a numa<>, only the first elements are listed.
llvm::SmallVector<NumaPart, 2> numaParts(const clang::ASTContext &Context,
                                         clang::QualType T);

/// The first byte of a \p T that no embedded numa<> claims: the address by
/// which the object answers for itself.
int64_t ownOffset(const clang::ASTContext &Context, clang::QualType T);

/// Whether \p Numa can own memory, yet has no destructor to end its tracking.
bool cannotTrackItself(const NumaType &Numa);

} // namespace numatype

#endif
