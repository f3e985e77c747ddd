// What libraries keep for all their users, such as a thread pool's queue. A part of that is placed
// if it was allocated during a shard's call, and it leads to every other user's data.
#pragma once

#include <algorithm>

#include "features/profile/strays/pointers.hpp"
#include "lifecycle/diversions/loaded_objects.hpp"

namespace numatype::detail::profiling {

/// Offers `takes` the blocks that are nearest to static data, and goes on from those that it takes.
template <class Take>
void explore_from_statics(const pointer_finder& pointers, Take takes) {
  constexpr std::size_t most_blocks = 20'000;
  constexpr std::size_t most_bytes_of_each = mebibyte;
  scan_vector<address_range> queue;
  for (const elf_object& object : initial_objects()) {
    if (object.holds(address_of(&live_blocks))) continue;
    for (const Elf64_Phdr& segment : object.segments()) {
      if (segment.p_type == PT_LOAD && (segment.p_flags & PF_W) != 0)
        queue.push_back({object.base() + segment.p_vaddr, segment.p_memsz});
    }
  }

  address_table<std::uint8_t, 4> seen;
  if (!seen.open()) abandon_scan();
  for (std::size_t next = 0; next < std::min(queue.size(), most_blocks); ++next) {
    const address_range read{queue[next].begin, std::min(queue[next].size, most_bytes_of_each)};
    pointers.for_each_target(
        {read, ordinary_slot}, [](slot) { return true; },
        [&](const block& target, address_range in_use) {
          if (seen.get(target.range.begin) != 0) return;
          seen.set(target.range.begin, 1);
          if (takes(target)) queue.push_back(in_use);
        });
  }
  seen.close();
}

}  // namespace numatype::detail::profiling
