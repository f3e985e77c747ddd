// Finds an object's live bytes without asking numatype: they are the blocks that are freed while it
// is destroyed. The kernel then says where each of their resident pages is.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

/// Stands for a physical node, where pages should be bound to none.
inline constexpr int unbound = -1;

/// Bytes that are not in place, and that one instruction freed.
struct miss {
  std::size_t bytes = 0, blocks = 0;
  int bound_to = unbound;
  std::string freed_by;
};

struct census {
  std::size_t bytes = 0, bytes_in_place = 0;
  std::vector<miss> misses;  ///< Largest first.

  double share() const { return static_cast<double>(bytes_in_place) / bytes; }
};

/// A page is in place if it is on `node` and bound to it, so a lucky first touch counts as a miss.
/// All threads' frees count, so the rest of the program must be idle.
census take_census(const std::function<void()>& destroy, int node);

/// For an allocator's hook. During a census this counts the block, which must then not be freed.
bool keep_for_census(const void* block, std::size_t size, const void* caller);
