#include "machine/nearness.hpp"

#include <bit>
#include <climits>

#include "machine/machine.hpp"

namespace numatype::detail {
namespace {

constexpr node_mask all_nodes = ~node_mask{0};

int location_of(int k) { return is_node_count_pretended() ? k % node_count() : mapped_node(k); }

int distance_between(int from, int to) {
  if (from == to) return 0;
  return is_node_count_pretended() ? remote_distance : distance(process_topology(), from, to);
}

int nearest_to(int location, node_mask candidates) {
  int best = 0;
  for (int least = INT_MAX; candidates != 0 && least != 0; candidates &= candidates - 1) {
    const int k = std::countr_zero(candidates);
    if (const int away = distance_between(location, location_of(k)); away < least) {
      least = away;
      best = k;
    }
  }
  return best;
}

}  // namespace

int logical_node_near(int physical) noexcept { return nearest_to(physical, all_nodes); }

int nearest_among(node_mask candidates, int k) noexcept {
  if ((candidates & mask_of(k)) != 0) return k;
  return std::has_single_bit(candidates) ? std::countr_zero(candidates)
                                         : nearest_to(location_of(k), candidates);
}

int nearest_of_first_nodes(int k) noexcept {
  const int count = node_count();
  // By default these two share a physical node.
  if (location_of(k % count) == location_of(k)) return k % count;
  return nearest_among(all_nodes >> (logical_node_limit - count), k);
}

node_mask nodes_left_out(node_mask covered) noexcept {
  node_mask added = 0;
  for (int k = 0; k < logical_node_limit; ++k) {
    const node_mask so_far = covered | added;
    if (so_far == 0 || location_of(nearest_among(so_far, k)) != location_of(k)) added |= mask_of(k);
  }
  return added;
}

}  // namespace numatype::detail
