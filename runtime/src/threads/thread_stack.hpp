// Where a thread's local variables are.
#pragma once

#include "base/address_range.hpp"

namespace numatype::detail {

/// Call these once, on the first thread.
void find_stack_fields() noexcept;
void measure_static_tls() noexcept;

/// The calling thread's stack. For any thread but the first, that includes its thread-locals.
/// After `find_stack_fields`, it is safe in a signal handler.
address_range this_thread_stack() noexcept;

/// The calling thread's, of the libraries that were loaded at start-up.
address_range thread_locals() noexcept;

/// Fills in the stack bounds of `this_thread`, if that is still to do.
void look_up_stack() noexcept;

}  // namespace numatype::detail
