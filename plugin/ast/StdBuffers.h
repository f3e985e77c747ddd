// The standard strings and vectors whose representation the runtime knows.

#ifndef NUMATYPE_PLUGIN_AST_STDBUFFERS_H
#define NUMATYPE_PLUGIN_AST_STDBUFFERS_H

#include "numatype/abi.hpp"

#include "clang/AST/DeclTemplate.h"

#include <optional>

namespace numatype {

struct StdBuffer {
  /// Never `pinned_vector`: that is a question about the elements.
  detail::part_kind Kind;
  clang::QualType Element;
};

/// \p Class, if it is a std::basic_string or a std::vector with std::allocator.
/// Any other representation, such as a debugging or copy-on-write one, is not.
std::optional<StdBuffer> asStdBuffer(const clang::CXXRecordDecl *Class);

/// \p Class, if it is an instance of the library's own `std::<Name>`, and not a
/// specialisation that the user wrote.
const clang::ClassTemplateSpecializationDecl *
asStdInstance(const clang::CXXRecordDecl *Class,
              llvm::ArrayRef<llvm::StringRef> Names);

/// T, if \p Class is a std::optional<T> whose flag follows its value.
clang::QualType optionalValue(const clang::CXXRecordDecl *Class);

} // namespace numatype

#endif
