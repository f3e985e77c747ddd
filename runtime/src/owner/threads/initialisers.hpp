// What a process does once belongs to no object, whichever one happens to get there first.
#pragma once

namespace numatype::detail {

/// Whether this thread is initialising a static local, or is in `pthread_once` for a static flag.
bool is_initialising_static() noexcept;

}  // namespace numatype::detail
