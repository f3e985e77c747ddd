#include "heap/large_blocks.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cerrno>
#include <mutex>
#include <optional>

#include "base/locks.hpp"
#include "heap/huge_pages.hpp"
#include "heap/windows.hpp"

namespace numatype::detail {
namespace {

struct request {
  std::size_t size;
  std::size_t alignment;
  std::size_t offset = 0;     ///< From a multiple of the alignment.
  std::size_t charge = size;  ///< How much more the process will have mapped.
};

constinit std::atomic<unsigned> move_count = 0;

void mark_block(address_range range) {
  std::size_t remaining = range.size / slice_size;
  for (slice& each : slices_of(range)) {
    each.use_for(slice::large_block + std::bit_width(remaining--) - 1);
  }
}

/// The end of the block that holds a slice, in as many steps as its length has bits.
std::uintptr_t end_of_block(std::uintptr_t address) {
  for (;;) {
    const unsigned bits =
        slice_of(reinterpret_cast<void*>(address)).used_for() - slice::large_block;
    if (bits == 0) return address + slice_size;
    address += ((std::size_t{1} << bits) - 1) * slice_size;
  }
}

/// The first room at or after `from`.
std::optional<address_range> find_room(const extent& part, const request& wanted,
                                       std::uintptr_t from) {
  for (;;) {
    const std::uintptr_t begin = round_up(from - wanted.offset, wanted.alignment) + wanted.offset;
    if (begin + wanted.size > part.range.end()) return std::nullopt;
    const auto all = slices_of({begin, wanted.size});
    const auto taken = std::ranges::find_if(all, &slice::is_mapped);
    if (taken == all.end()) return address_range{begin, wanted.size};
    from = end_of_block(begin + (taken - all.begin()) * slice_size);
  }
}

std::uintptr_t skip_full_front(extent& part) {
  while (part.full_end < part.range.end() && slices_of({part.full_end, 1}).front().is_mapped()) {
    part.full_end = end_of_block(part.full_end);
  }
  return part.full_end;
}

extent* add_extent_for(slot window, const request& wanted) {
  // An absurd request must not use up the reservation.
  if (!could_map(wanted.charge + (wanted.alignment > huge_page_size() ? wanted.alignment : 0)))
    return nullptr;
  std::size_t wish = std::max(reservation_limit() / 1024, 2 * (wanted.size + wanted.alignment));
  for (const extent& part : extents()) {
    if (part.window != window || part.use != extent_use::large_blocks) continue;
    wish = std::max(wish, 2 * part.range.size);
  }
  for (; wish >= wanted.size + wanted.alignment; wish /= 2) {
    if (extent* added = add_extent(window, extent_use::large_blocks, wish)) return added;
  }
  return nullptr;
}

/// Offers `occupy` each room in the window, and then in new extents, for as long as it says EEXIST.
template <class Occupy>
void* place(slot window, const request& wanted, Occupy occupy) {
  for (std::size_t index = 0; index < extents().size() || add_extent_for(window, wanted); ++index) {
    extent& part = extents()[index];
    if (part.window != window || part.use != extent_use::large_blocks) continue;
    for (auto room = find_room(part, wanted, skip_full_front(part)); room;
         room = find_room(part, wanted, room->end())) {
      const int error = occupy(part, *room);
      if (error == EEXIST) continue;
      if (error != 0) return nullptr;
      mark_block(*room);
      return room->pointer();
    }
  }
  return nullptr;
}

bool extend(address_range block, std::size_t size) {
  extent& part = extent_holding(block.begin);
  const address_range more{block.end(), size - block.size};
  if (more.end() > part.range.end() || extend_mapping(block, size) != 0) return false;
  enter_in(part, more);
  return true;
}

/// To the same place within a huge page, so that none is split.
void* move(address_range block, std::size_t size) {
  const std::size_t alignment = block.size >= huge_page_size() ? huge_page_size() : slice_size;
  const request wanted{size, alignment, block.begin % alignment, size - block.size};
  return place(window_of(block.pointer()), wanted, [&](extent& part, address_range room) {
    // Only to ask whether the room is free: under a limit, there may not be enough for both.
    const int error = claim_addresses(room);
    if (error == EEXIST) return error;
    if (error == 0) release_addresses(room);
    if (move_mapping(block, room) != 0) return ENOMEM;
    strike_out(block);
    ++move_count;
    enter_in(part, room);
    return 0;
  });
}

}  // namespace

void* map_block(slot window, std::size_t size, std::size_t alignment) noexcept {
  if (size > reservation_limit() || alignment > reservation_limit()) return nullptr;
  const page_kind kind = pages_for_block(size);
  const request wanted{round_up(std::max(size, slice_size), slice_size),
                       std::max(alignment, slice_size)};
  const std::lock_guard lock(locks::windows);
  return place(window, wanted,
               [kind](extent& part, address_range room) { return map_in(part, room, kind); });
}

void unmap_block(void* block) noexcept {
  const address_range range{address_of(block), mapped_size(block)};
  const std::lock_guard lock(locks::windows);
  unmap(range);
}

void* resize_block(void* block, std::size_t size) noexcept {
  if (size > reservation_limit()) return nullptr;
  const address_range old{address_of(block), mapped_size(block)};
  size = round_up(size, slice_size);
  const std::lock_guard lock(locks::windows);
  if (size > old.size && !extend(old, size)) return move(old, size);
  if (size < old.size) unmap({old.begin + size, old.size - size});
  mark_block({old.begin, size});
  return block;
}

unsigned blocks_moved() noexcept { return move_count; }

std::size_t mapped_size(const void* block) noexcept {
  return end_of_block(address_of(block)) - address_of(block);
}

}  // namespace numatype::detail
