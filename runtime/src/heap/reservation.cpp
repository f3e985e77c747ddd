#include "heap/reservation.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "base/links.hpp"
#include "machine/mappings.hpp"

namespace numatype::detail {
namespace {

/// The first slice for each slot is that slot's token.
constexpr std::size_t tokens_size = slot_count * slice_size;

constinit std::size_t limit = 0;
constinit std::array<extent, extent_limit> all_extents;
constinit std::atomic<std::size_t> extent_count = 0;

std::size_t table_size_for(std::size_t size) {
  return round_up(size / slice_size * sizeof(slice), page_size());
}

/// Call once the table has been mapped that far, because the size lets other threads read it.
void publish_size(std::size_t old_size, std::size_t size) {
  const auto raise = [=](std::uintptr_t& end) {
    std::uintptr_t expected = old_size != 0 ? process.reservation_begin + old_size : 0;
    std::atomic_ref(end).compare_exchange_strong(expected, process.reservation_begin + size);
  };
  raise(process.reservation_end);
  if (process.uses_own_operators) raise(process.direct_delete_end);
}

bool grow_to(std::size_t size) {
  const std::size_t mapped = table_size_for(reservation_size());
  const address_range more{address_of(process.slices) + mapped, table_size_for(size) - mapped};
  if (more.size != 0) {
    if (claim_addresses(more) != 0) return false;
    prefer_pages(more, page_kind::small);
    if (make_writable(more) != 0) {
      release_addresses(more);
      return false;
    }
  }
  publish_size(reservation_size(), size);
  update_links();
  return true;
}

/// However much one window takes, the others can still begin.
bool has_room_for(slot window, extent_use use, std::size_t end) {
  const bool is_first = std::ranges::none_of(
      extents(), [&](const extent& part) { return part.window == window && part.use == use; });
  const bool is_modest = is_first && end - reservation_size() <= limit / 64;
  return extent_count < extent_limit && end <= (is_modest ? limit : limit - limit / 8);
}

}  // namespace

void choose_reservation() noexcept {
  // In 64ths of the address space. Programs that pick addresses stay below 32, executables are
  // loaded above 42, and the kernel's own choices start from 64 or from 21.
  const std::size_t part = std::bit_ceil(address_of(__builtin_frame_address(0))) / 64;
  // As random as the address of this library, so that a debugger gets the same one each time.
  const std::size_t shift = address_of(&limit) / page_size() * extent_alignment % part;
  limit = 8 * part;
  const std::uintptr_t table = 33 * part + shift;
  process.slices = reinterpret_cast<slice*>(table);
  process.reservation_begin = round_up(table + table_size_for(limit), extent_alignment);
}

// Threads may race here, and a signal handler may interrupt. Each step can be repeated.
bool open_reservation() noexcept {
  const address_range table{address_of(process.slices), table_size_for(tokens_size)};
  claim_addresses(table);
  if (make_writable(table) != 0) return false;
  claim_addresses({process.reservation_begin, tokens_size});  // Only to keep other mappings off.
  for (slot window = 1; window < slot_count; ++window) process.slices[window].assign(window);
  publish_size(0, tokens_size);
  return true;
}

std::size_t reservation_limit() noexcept { return limit; }

const void* token_owner(slot window) noexcept {
  // In the middle, so that a small offset to either side changes nothing.
  return reinterpret_cast<void*>(process.reservation_begin + window * slice_size + slice_size / 2);
}

extent* add_extent(slot window, extent_use use, std::size_t size) noexcept {
  const std::size_t offset = round_up(reservation_size(), extent_alignment);
  size = round_up(size, extent_alignment);
  if (!has_room_for(window, use, offset + size) || !grow_to(offset + size)) return nullptr;
  extent& added = all_extents[extent_count];
  added.range = {process.reservation_begin + offset, size};
  added.window = window;
  added.use = use;
  added.mapped_end = added.full_end = added.range.begin;
  ++extent_count;
  return &added;
}

std::span<extent> extents() noexcept { return {all_extents.data(), extent_count.load()}; }

extent& extent_holding(std::uintptr_t address) noexcept {
  return *std::ranges::upper_bound(extents(), address, {},
                                   [](const extent& part) { return part.range.end(); });
}

}  // namespace numatype::detail
