#pragma once

namespace numatype::detail {

/// Whether an instruction is in this library, or in one that is a general allocator. What those map
/// serves every owner, whichever happened to be current.
bool is_allocator_code(const void* instruction) noexcept;

}  // namespace numatype::detail
