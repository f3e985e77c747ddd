// Reallocates a string or a vector in a window, and then those in its elements.
#pragma once

#include <numatype/abi.hpp>

#include "base/shared_state.hpp"

namespace numatype::detail {

void rehome_to(slot window, void* object, const rehome_part& whole) noexcept;

}  // namespace numatype::detail
