// The kernel keeps pages with different policies in different mappings, and once both have been
// written it never joins them again. mremap takes only one. So what the program knows as one
// mapping, and we have cut, must be moved piece by piece.
#pragma once

#include "base/address_range.hpp"
#include "base/mapping_interposers.hpp"

namespace numatype::detail {

/// For pages that mremap has refused with EFAULT: whether that may be our doing.
bool may_have_been_cut(address_range pages) noexcept;

/// Does what mremap does to one mapping, errno included. The sizes are whole pages, and not 0.
void* remap_in_pieces(const mremap_call& call, mremap_function* next) noexcept;

}  // namespace numatype::detail
