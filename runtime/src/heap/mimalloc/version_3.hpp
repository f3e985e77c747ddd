// What the two kinds of mimalloc 3 share.
#pragma once

#include "heap/mimalloc/library.hpp"

namespace numatype::detail::arena {

constexpr traits version_3_limits(bool commits_again) {
  return {.count_limit = count_limit,
          .first_size_limit = gibibyte,
          .size_limit = 16 * gibibyte,
          .heaps_hoard = true,
          .commits_again = commits_again};
}

inline void set_version_3_options() {
  mi_option_set(mi_option_arena_reserve, 0);
  mi_option_set(mi_option_purge_delay, 1000);  // In milliseconds. Each release has another.
}

}  // namespace numatype::detail::arena
