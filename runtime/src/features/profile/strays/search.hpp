// A *stray* is a block that a node's data reaches, and that lies elsewhere. The search stops at
// statics and stacks, which are no blocks, and at other nodes' objects.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>

#include "features/profile/samples.hpp"
#include "features/profile/strays/scan_vector.hpp"

namespace numatype::detail::profiling {

struct sampled_stray {
  slot node;
  slot window;
  bool is_shared;
  sample_index sample;
  std::size_t bytes;
};

struct findings {
  std::array<std::size_t, slot_count> placed_bytes{};
  std::array<std::size_t, slot_count> stray_bytes{};
  std::array<std::size_t, slot_count> bytes_on_other_nodes{};  ///< A part of those.
  scan_vector<sampled_stray> samples;
};

[[gnu::visibility(
    "hidden")]] inline constinit std::array<std::atomic<bool>, slot_count> has_had_scope{};

/// For the scanner's helper.
findings search_for_strays() noexcept;

}  // namespace numatype::detail::profiling
