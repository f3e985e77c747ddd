// The answers that depend on which thread asks.
#pragma once

#include "base/shared_state.hpp"

namespace numatype::detail {

/// The answer of an owner that is in no window and no tracked range.
slot answer_of_unplaced(const void* owner) noexcept;

}  // namespace numatype::detail
