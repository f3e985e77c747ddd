// An OpenMP region works for the owner that forked it.
#pragma once

#include "lifecycle/diversions/elf_object.hpp"

namespace numatype::detail {

bool is_openmp_runtime(const elf_object& library) noexcept;

/// For a runtime that is starting a thread. It, or its caller, may have been opened after start-up.
void watch_regions_of(const elf_object& runtime) noexcept;

}  // namespace numatype::detail
