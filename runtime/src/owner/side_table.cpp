#include "owner/side_table.hpp"

#include <algorithm>
#include <bit>
#include <optional>

#include "base/address_range.hpp"
#include "base/permanent_memory.hpp"

namespace numatype::detail {
namespace {

using range = side_table::range;
using tile = side_table::tile;
using word = std::atomic<std::uint64_t>;

constexpr unsigned address_bits = side_table::address_bits;
constexpr unsigned fan_out_bits = 6;
constexpr unsigned smallest_tile_shift = 9;
constexpr unsigned level_count = 4;

/// Level 0 has the smallest tiles.
constexpr unsigned tile_shift(unsigned level) { return smallest_tile_shift + level * fan_out_bits; }

/// Ranges are cut at the edges of the largest tiles, all alike, so that the pieces still nest.
constexpr std::size_t largest_piece = std::size_t{1} << tile_shift(level_count - 1);

/// A range in 64 bits, none of which is 0. Of two that nest, the inner is the smaller number.
class entry {
 public:
  static constexpr unsigned first_rank = 7;

  explicit entry(std::uint64_t bits) : bits_(bits) {}

  /// `rank` orders ranges with equal bounds, and falls from the outermost in.
  entry(range piece, unsigned rank)
      : bits_((piece.size - 1) << size_shift | std::uint64_t{rank} << rank_shift |
              std::uint64_t{piece.answer} << answer_shift | (piece.begin & begin_mask)) {}

  std::uint64_t bits() const { return bits_; }
  std::size_t size() const { return (bits_ >> size_shift) + 1; }
  unsigned rank() const { return bits_ >> rank_shift & first_rank; }
  unsigned answer() const { return bits_ >> answer_shift & 63; }

  // Only the low bits of `begin` are kept. They are enough for an address in the entry's own tile.
  bool holds(std::uintptr_t address) const { return offset_of(address) < size(); }
  range around(std::uintptr_t held) const { return {held - offset_of(held), size(), answer()}; }

  /// Nothing if it begins in the tile before, whose list has it too.
  std::optional<range> beginning_in(address_range tile) const {
    const std::size_t offset = (bits_ - tile.begin) & begin_mask;
    if (offset >= tile.size) return std::nullopt;
    return range{tile.begin + offset, size(), answer()};
  }

  bool has_bounds_of(range piece) const {
    return size() == piece.size && offset_of(piece.begin) == 0;
  }

 private:
  static constexpr unsigned answer_shift = 28;
  static constexpr unsigned rank_shift = answer_shift + 6;
  static constexpr unsigned size_shift = rank_shift + 3;
  static constexpr std::uint64_t begin_mask = 2 * largest_piece - 1;
  static_assert(begin_mask >> answer_shift == 0 && (largest_piece - 1) >> (64 - size_shift) == 0);

  std::size_t offset_of(std::uintptr_t address) const { return (address - bits_) & begin_mask; }

  std::uint64_t bits_;
};

struct entry_block {
  std::array<word, 7> words;
  std::atomic<entry_block*> next;
};

struct tile_group;

}  // namespace

struct side_table::tile {
  std::atomic<entry_block*> entries;
  std::atomic<tile_group*> children;
};

namespace {

struct tile_group {
  std::array<tile, 1 << fan_out_bits> tiles;
};

}  // namespace

struct side_table::top_level {
  std::array<std::atomic<tile_group*>, std::size_t{1} << (address_bits - tile_shift(level_count))>
      groups;
};

namespace {

using top_level = side_table::top_level;

/// What `link` points to, made of zeros if this is the first use. Null if memory is short.
template <class T>
T* ensure(std::atomic<T*>& link) {
  T* present = link.load(std::memory_order_acquire);
  if (present != nullptr) return present;
  T* fresh = static_cast<T*>(allocate_for_good(sizeof(T)));
  return link.compare_exchange_strong(present, fresh) ? fresh : present;
}

std::atomic<tile_group*>& group_link(top_level& top, std::uintptr_t address) {
  return top.groups[(address >> tile_shift(level_count)) % top.groups.size()];
}

tile& tile_in(tile_group& group, std::uintptr_t address, unsigned level) {
  return group.tiles[(address >> tile_shift(level)) % group.tiles.size()];
}

tile* ensure_tile(top_level* top, std::uintptr_t address, unsigned wanted_level) {
  tile_group* group = top != nullptr ? ensure(group_link(*top, address)) : nullptr;
  for (unsigned level = level_count - 1; group != nullptr; --level) {
    tile& found = tile_in(*group, address, level);
    if (level == wanted_level) return &found;
    group = ensure(found.children);
  }
  return nullptr;
}

/// The list of each level's tile around an address. Null where there is none.
std::array<entry_block*, level_count> lists_at(top_level* top, std::uintptr_t address) {
  std::array<entry_block*, level_count> lists{};
  if (top == nullptr || address >> address_bits != 0) return lists;
  tile_group* group = group_link(*top, address).load(std::memory_order_acquire);
  for (unsigned level = level_count; group != nullptr && level-- > 0;) {
    const tile& found = tile_in(*group, address, level);
    lists[level] = found.entries.load(std::memory_order_acquire);
    group = found.children.load(std::memory_order_acquire);
  }
  return lists;
}

template <class Visit>
void for_each_entry(entry_block* list, Visit visit) {
  for (; list != nullptr; list = list->next.load(std::memory_order_acquire)) {
    for (word& place : list->words) {
      if (const std::uint64_t bits = place.load(std::memory_order_relaxed))
        visit(entry(bits), place);
    }
  }
}

template <class Visit>
void for_each_range_at(top_level* top, std::uintptr_t address, Visit visit) {
  for (entry_block* list : lists_at(top, address)) {
    for_each_entry(list, [&](entry found, word&) {
      if (found.holds(address)) visit(found.around(address));
    });
  }
}

template <class Visit>
void for_each_range_in(tile_group* group, std::uintptr_t begin, unsigned level, Visit visit) {
  if (group == nullptr) return;
  for (address_range part{begin, std::size_t{1} << tile_shift(level)}; tile& each : group->tiles) {
    for_each_entry(each.entries, [&](entry found, word&) {
      if (const auto beginning = found.beginning_in(part)) visit(*beginning);
    });
    if (level > 0) for_each_range_in(each.children, part.begin, level - 1, visit);
    part.begin += part.size;
  }
}

[[gnu::always_inline]] inline entry innermost_at(top_level* top, std::uintptr_t address) {
  for (entry_block* list : lists_at(top, address)) {
    std::uint64_t innermost = UINT64_MAX;
    for_each_entry(list, [&](entry found, word&) {
      if (found.holds(address)) innermost = std::min(innermost, found.bits());
    });
    if (innermost != UINT64_MAX) return entry(innermost);
  }
  return entry(0);
}

bool append(tile* target, entry added) {
  if (target == nullptr) return false;
  for (entry_block* block = ensure(target->entries); block; block = ensure(block->next)) {
    for (word& place : block->words) {
      std::uint64_t vacant = 0;
      if (place.load(std::memory_order_relaxed) != vacant) continue;
      if (place.compare_exchange_strong(vacant, added.bits())) return true;
    }
  }
  return false;
}

/// True for the one caller that took the range out.
bool remove(entry_block* list, range piece) {
  bool removed = false;
  for_each_entry(list, [&](entry found, word& place) {
    if (!found.has_bounds_of(piece) || found.answer() != piece.answer) return;
    std::uint64_t expected = found.bits();
    removed = removed || place.compare_exchange_strong(expected, 0);
  });
  return removed;
}

unsigned level_of(range piece) {
  const unsigned bits = std::max<unsigned>(std::bit_width(piece.size - 1), smallest_tile_shift);
  return (bits - smallest_tile_shift + fan_out_bits - 1) / fan_out_bits;
}

std::uintptr_t last_of(range piece) { return piece.begin + piece.size - 1; }

bool straddles_tiles(range piece) {
  return (piece.begin ^ last_of(piece)) >> tile_shift(level_of(piece)) != 0;
}

bool is_within(range inner, range outer) {
  return inner.begin >= outer.begin && last_of(inner) <= last_of(outer);
}

template <class Visit>
void for_each_piece(range whole, Visit visit) {
  if (whole.size == 0 || (whole.begin | whole.size | last_of(whole)) >> address_bits != 0) return;
  for (std::uintptr_t begin = whole.begin; begin <= last_of(whole);) {
    const std::uintptr_t end = std::min(begin | (largest_piece - 1), last_of(whole)) + 1;
    visit(range{begin, end - begin, whole.answer});
    begin = end;
  }
}

}  // namespace

side_table::insertion side_table::insert(range added) noexcept {
  if (!filter_.prepare()) return insertion::out_of_memory;
  insertion result = insertion::present;
  for_each_piece(added, [&](range piece) { result = std::max(result, insert_piece(piece)); });
  if (result == insertion::out_of_memory) erase(added);
  return result;
}

void side_table::erase(range removed) noexcept {
  for_each_piece(removed, [&](range piece) { erase_piece(piece); });
}

unsigned side_table::find(std::uintptr_t address) const noexcept {
  return innermost_at(top_.load(std::memory_order_acquire), address).answer();
}

range side_table::find_range(std::uintptr_t address) const noexcept {
  const entry found = innermost_at(top_.load(std::memory_order_acquire), address);
  return found.bits() != 0 ? found.around(address) : range{};
}

bool side_table::holds_both(std::uintptr_t one, std::uintptr_t other) const noexcept {
  const std::uintptr_t high = std::max(one, other);
  for (std::uintptr_t low = std::min(one, other);;) {
    const std::uintptr_t last = std::min(low | (largest_piece - 1), high);
    bool is_held = false;
    for_each_range_at(top_.load(std::memory_order_acquire), low,
                      [&](range found) { is_held = is_held || last <= last_of(found); });
    if (!is_held || last == high) return is_held;
    low = last + 1;
  }
}

void side_table::erase_around(range inner) noexcept {
  for_each_piece(inner, [&](range piece) {
    for_each_range_at(top_, piece.begin, [&](range other) {
      if (other.size > piece.size && is_within(piece, other)) erase_piece(other);
    });
  });
}

void side_table::for_each(visitor* visit, void* context) const noexcept {
  top_level* top = top_;
  for (std::size_t index = 0; top != nullptr && index < top->groups.size(); ++index) {
    for_each_range_in(top->groups[index], index << tile_shift(level_count), level_count - 1,
                      [=](range each) { visit(each, context); });
  }
}

side_table::insertion side_table::insert_piece(range piece) noexcept {
  const unsigned level = level_of(piece);
  tile* first = ensure_tile(ensure(top_), piece.begin, level);
  if (first == nullptr) return insertion::out_of_memory;

  bool present = false;
  entry latest_twin(0);
  for_each_entry(first->entries.load(std::memory_order_acquire), [&](entry found, word&) {
    if (!found.has_bounds_of(piece)) return;
    present = present || found.answer() == piece.answer;
    if (latest_twin.bits() == 0 || found.rank() < latest_twin.rank()) latest_twin = found;
  });
  if (present) return insertion::present;

  unsigned rank = latest_twin.bits() == 0 ? entry::first_rank : latest_twin.rank();
  if (latest_twin.bits() != 0 && rank > 0) {
    --rank;
  } else if (latest_twin.bits() != 0) {
    // No program nests that deep at one address, so the twins are stale.
    erase_piece(latest_twin.around(piece.begin));
  }
  drop_ranges_across(piece);

  if (!append(first, entry(piece, rank))) return insertion::out_of_memory;
  const bool is_whole = !straddles_tiles(piece) ||
                        append(ensure_tile(top_, last_of(piece), level), entry(piece, rank));
  filter_.add(piece.begin, piece.size);
  return is_whole ? insertion::added : insertion::out_of_memory;
}

void side_table::erase_piece(range piece) noexcept {
  const unsigned level = level_of(piece);
  if (!remove(lists_at(top_, piece.begin)[level], piece)) return;
  if (straddles_tiles(piece)) remove(lists_at(top_, last_of(piece))[level], piece);
  filter_.remove(piece.begin, piece.size);
}

void side_table::drop_ranges_across(range piece) noexcept {
  for (const std::uintptr_t end : {piece.begin, last_of(piece)}) {
    if (filter_.suspicion(end) == 0) continue;
    for_each_range_at(top_, end, [&](range other) {
      if (!is_within(other, piece) && !is_within(piece, other)) erase_piece(other);
    });
  }
}

}  // namespace numatype::detail
