// What the two kinds of mimalloc 3 share.
#pragma once

#include "heap/arena_memory.hpp"
#include "heap/mimalloc/library.hpp"

namespace numatype::detail::arena {

inline constexpr traits version_3_limits{.count_limit = count_limit,
                                         .first_size_limit = gibibyte,
                                         .size_limit = 16 * gibibyte,
                                         .heaps_hoard = true,
                                         .commits_again = MIMALLOC_RELEASE >= 30100};

inline void set_version_3_options() {
  mi_option_set(mi_option_arena_reserve, 0);
  mi_option_set(mi_option_purge_delay, 1000);  // In milliseconds. Each release has another.
}

/// For a decommit, true means that the range must be committed again.
inline bool commit_or_decommit(bool commit, void* begin, std::size_t size, bool* /*is_zero*/,
                               void*) {
  const address_range range{reinterpret_cast<std::uintptr_t>(begin), size};
  if (commit) return commit_in_arena(range);
  decommit_in_arena(range);
  return true;
}

/// Makes an arena of addresses that are not mapped. Null if memory is short.
inline mi_arena_id_t manage(address_range range, users allowed) {
  mi_arena_id_t id = nullptr;
  const bool is_exclusive = allowed == users::its_heaps;
#if MIMALLOC_RELEASE < 30100
  mi_manage_os_memory_ex(range.pointer(), range.size, /*is_committed=*/false, /*is_pinned=*/false,
                         /*is_zero=*/true, any_node, is_exclusive, &id);
#else
  // It is zero and not pinned. Older releases take those two the other way round than they declare.
  constexpr bool swaps = MIMALLOC_RELEASE < 30301;
  mi_manage_memory(range.pointer(), range.size, /*is_committed=*/false, /*is_pinned=*/swaps,
                   /*is_zero=*/!swaps, any_node, is_exclusive, commit_or_decommit, nullptr, &id);
#endif
  return id;
}

}  // namespace numatype::detail::arena
