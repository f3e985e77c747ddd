// The half of `numatype profile` that runs inside the program. docs/architecture.md has its map.
#pragma once

#include "base/profile_record.hpp"

namespace numatype::detail::profiling {

/// Null unless this process is being profiled.
[[gnu::visibility("hidden")]] inline constinit record* shared = nullptr;

/// Has a last scan made when the process exits, or is stopped by a signal.
void watch_endings() noexcept;

}  // namespace numatype::detail::profiling
