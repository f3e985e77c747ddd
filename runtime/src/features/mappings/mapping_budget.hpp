// The kernel joins neighbouring mappings, but not if they are bound to different nodes, and it
// limits how many a process may have. At that limit mmap, mprotect and pthread_create fail. So
// binding may add only half as many.
#pragma once

namespace numatype::detail {

/// If not, says so once. Hold `locks::mappings`.
bool may_bind_another_mapping() noexcept;

}  // namespace numatype::detail
