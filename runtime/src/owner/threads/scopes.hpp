// Tells a node that a `scope` has made current from one that an object has.
#pragma once

namespace numatype::detail {

/// Whether the innermost `scope` is for the current node. That of `make_on` does not count.
bool is_current_by_scope() noexcept;

}  // namespace numatype::detail
