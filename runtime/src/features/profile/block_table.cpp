#include "features/profile/block_table.hpp"

namespace numatype::detail::profiling {

void block_table::add_large(block added) noexcept {
  const auto [begin, size] = added.range;
  large_.set(begin, begin % smallest_large_size / alignment << offset_shift |
                        std::uint64_t{added.is_mapping} << mapping_shift |
                        size / sizeof(void*) << size_shift | flags_of(added));
}

block block_table::small_block_holding(std::uintptr_t address) const noexcept {
  const std::uintptr_t last = address / alignment * alignment;
  for (std::size_t back = 0; back < smallest_large_size; back += alignment) {
    if (const std::uint8_t entry = small_.get(last - back)) {
      const block nearest = small_block(last - back, entry);
      return nearest.range.contains(address) ? nearest : block{};
    }
  }
  return {};
}

address_range block_table::bounds(std::span<const block> large) const noexcept {
  address_range all = small_.bounds();
  all.size += smallest_large_size;
  for (const block& each : large) {
    const std::uintptr_t begin = std::min(all.begin, each.range.begin);
    all = {begin, std::max(all.end(), each.range.end()) - begin};
  }
  return all;
}

}  // namespace numatype::detail::profiling
