// What /proc says about the process's mappings. Nothing here allocates or is a cancellation point.
#pragma once

#include <cstddef>
#include <optional>

#include "base/address_range.hpp"

namespace numatype::detail {

inline constexpr std::size_t default_mapping_limit = 65530;

/// vm.max_map_count, or its default if it cannot be read.
std::size_t mapping_limit() noexcept;

/// Whether one call of mmap could have made all these pages: they have one protection, and are
/// anonymous or follow each other in one file. Nothing if /proc cannot be read.
std::optional<bool> are_mapped_alike(address_range pages) noexcept;

}  // namespace numatype::detail
