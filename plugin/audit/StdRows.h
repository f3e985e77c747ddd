// The standard library's classes, as rows that audit can read without running
// their code: a garbage std::map must not be iterated.

#ifndef NUMATYPE_PLUGIN_AUDIT_STDROWS_H
#define NUMATYPE_PLUGIN_AUDIT_STDROWS_H

#include "audit/Rows.h"

namespace numatype {

/// Whether \p Name belongs to the C or C++ library.
bool isReservedName(llvm::StringRef Name);

/// Whether \p Class is a part of the C or C++ library.
bool isImplementationClass(const clang::CXXRecordDecl &Class);

/// For such a class. A layout is recognised by the names of its fields, and
/// any other is left to the class's accessors.
MemberTable stdTableOf(const clang::CXXRecordDecl &Class);

} // namespace numatype

#endif
