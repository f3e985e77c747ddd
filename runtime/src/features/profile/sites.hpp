// The stacks that allocate, kept in the record as places in files so that it outlives the process.
#pragma once

#include "base/profile_record.hpp"

namespace numatype::detail::profiling {

/// Call at start-up.
void note_executable() noexcept;

/// The unwinder may allocate under its own lock, and must not then be asked for a stack.
bool is_unwinder(const void* code) noexcept;

/// The calling stack, less the runtime's own frames. `unknown_site` if the record is full.
site_index calling_site() noexcept;
site_index site_of_variable(std::uintptr_t address) noexcept;

}  // namespace numatype::detail::profiling
