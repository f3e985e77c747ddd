// A prebuilt library's own thread may serve one object, or all of them. The mutexes that it locks
// tell which, and whom it is serving now.
#pragma once

#include "lifecycle/diversions/elf_object.hpp"

namespace numatype::detail {

/// From when placing begins, shows the runtime which mutexes the library's code locks.
void watch_locks_of(const elf_object& library) noexcept;

/// Has the calling thread, which is new, work for the objects whose mutexes it locks.
void follow_locks() noexcept;

/// For a thread that the program has given a node of its choice.
void stop_following_locks() noexcept;

}  // namespace numatype::detail
