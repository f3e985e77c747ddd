// The NUMATYPE_* environment variables. NUMA_NODE_MAP is in node_map.hpp.
#pragma once

#include "base/messages.hpp"

namespace numatype::detail {

/// `remote` binds too, but to another node than the threads'.
enum class memory_policy { bind, preferred, off, remote };
enum class huge_page_use { automatic, always, never };

struct settings {
  memory_policy policy = memory_policy::bind;
  huge_page_use huge_pages = huge_page_use::automatic;
  bool strict = false;
  bool report = false;
};

/// Reads the environment. A bad value keeps its default, and the first is described in `error`.
settings read_settings(message& error) noexcept;

/// The environment as it was at the first call. A bad value stops the program.
const settings& process_settings() noexcept;

/// Says once that the program will not be placed as it asked; under NUMATYPE_STRICT, stops it.
void degrade(first_time& first, const message& cause, const char* consequence) noexcept;

}  // namespace numatype::detail
