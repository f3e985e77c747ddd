// From what was measured to what the user might do about it.
#pragma once

#include <cstdint>
#include <string>

#include "base/profile_record.hpp"
#include "profile/stack.hpp"

namespace numatype::command {

/// 0 if the whole is.
double share(std::uint64_t part, std::uint64_t whole);

std::string name_of_node(int logical);

/// Whether the stack asks for a node outright, as `NumaAllocator` does. Its blocks are no strays.
bool names_its_node(const stack& frames);

std::string cure_for(const detail::profiling::stray_group& strays, const stack& frames);

/// The sums over the sites that have one stack.
struct site_counts {
  struct loyalty {
    std::uint64_t misses = 0;
    std::uint64_t by_main_user = 0;
  };

  std::uint64_t bytes = 0;
  std::uint64_t misses = 0;
  std::uint64_t remote_misses = 0;
  std::uint64_t remote_uses = 0;
  std::uint64_t writes = 0;
  loyalty of_blocks;
  loyalty of_parts;
  detail::profiling::by_node<std::uint64_t> misses_from{};

  site_counts& operator+=(const detail::profiling::site& more);
};

struct site_advice {
  std::string action;  // "place", "replicate", "stripe" or "none"
  std::string reason;
};

site_advice advice_for(const site_counts& counts);
site_advice advice_for_statics();

}  // namespace numatype::command
