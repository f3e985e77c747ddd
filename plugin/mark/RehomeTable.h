// Describes a string or vector to the runtime; see rehome_part in abi.hpp.

#ifndef NUMATYPE_PLUGIN_MARK_REHOMETABLE_H
#define NUMATYPE_PLUGIN_MARK_REHOMETABLE_H

#include "ast/StdBuffers.h"

namespace numatype {

/// The first row is for \p Whole itself.
using RehomeTable = llvm::SmallVector<detail::rehome_part, 1>;

RehomeTable rehomeTableOf(const clang::ASTContext &Context,
                          const StdBuffer &Whole);

} // namespace numatype

#endif
