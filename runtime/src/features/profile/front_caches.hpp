// Seeing every placed block would make a busy program several times slower. So once a thread has
// allocated many, the interposers get *front caches* for its small blocks, which are filled and
// drained in batches. A block in one counts as live, and keeps the size and the sample of the last
// allocation that was seen. Traffic needs every block, and does without them.
#pragma once

#include "features/profile/thread_notes.hpp"

namespace numatype::detail::profiling {

/// After the library has served a placed block.
void fill_front_cache(thread_notes& notes, slot window, std::size_t size) noexcept;

/// False unless the block has gone to a front cache, which was full.
bool give_to_front_cache(thread_notes& notes, const block& freed) noexcept;

/// Until the thread's next allocation in each window, which is therefore seen.
void hide_front_caches() noexcept;

void close_front_caches(thread_notes& notes) noexcept;

}  // namespace numatype::detail::profiling
