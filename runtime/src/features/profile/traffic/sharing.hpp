// Charges modelled misses to the sites of sampled blocks, with what advice needs to know: whether
// one node uses each block, or each part of it, and whether anyone writes to it.
//
// What a block's first thread does before a second arrives is its *set-up*. That says nothing of
// how the block is used, and counts only towards the remote share.
#pragma once

#include <cstdint>

#include "features/profile/samples.hpp"

namespace numatype::detail::profiling {

bool open_sharing() noexcept;

void begin_sharing(sample_index index) noexcept;
void end_sharing(sample_index index) noexcept;

void count_miss(std::uintptr_t line, unsigned node, unsigned home) noexcept;
void count_write(std::uintptr_t line) noexcept;

}  // namespace numatype::detail::profiling
