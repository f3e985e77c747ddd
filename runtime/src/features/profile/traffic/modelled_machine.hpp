// Which node each thread and each page is on, in the machine that traffic is modelled for: this
// one, if it has several nodes and none were asked for. Nodes are numbered from 0.
#pragma once

#include <cstdint>

#include "features/profile/block_table.hpp"

namespace numatype::detail::profiling {

/// Call at start-up.
void prepare_modelled_machine() noexcept;

/// Call before the rest. False if memory is short.
bool open_modelled_machine() noexcept;

unsigned modelled_node_count() noexcept;
unsigned node_of_this_thread() noexcept;

/// An ordinary page is on the node that first touches it, which may be `toucher` now.
unsigned home_of(std::uintptr_t address, unsigned toucher) noexcept;

/// Allocators give a large block's pages back to the kernel.
void forget_first_touch(address_range ended, bool is_mapping) noexcept;

/// Below this size, a block's pages are its neighbours' too, and the allocator has touched them.
inline constexpr std::size_t smallest_mapped_size = 131072;

}  // namespace numatype::detail::profiling
