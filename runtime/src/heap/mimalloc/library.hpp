// mimalloc's own header, under the names that our copy exports.
#pragma once

#include "heap/mimalloc/names.hpp"
// After the names.
#include <mimalloc.h>

#include "heap/mimalloc/arena.hpp"

namespace numatype::detail::arena {

inline constexpr int any_node = -1;  // The window is bound already; mimalloc would only filter.

/// What `configure` leaves to the file for the version.
void set_options() noexcept;

/// The system has refused mimalloc some memory. Returns, unless mimalloc would use it regardless.
void on_refusal() noexcept;

}  // namespace numatype::detail::arena
