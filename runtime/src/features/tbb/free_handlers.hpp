#pragma once

#include "lifecycle/diversions/elf_object.hpp"

namespace numatype::detail {

/// Makes libtbb give placed blocks back to us, however it comes to free them. It must have chosen
/// its allocator by now. False if that is not tbbmalloc. Any number of threads may call this at
/// once.
bool take_over_free_handlers(const elf_object& libtbb) noexcept;

}  // namespace numatype::detail
