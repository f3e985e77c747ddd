#include "owner/mappings/page_map.hpp"

#include <algorithm>
#include <array>

#include "base/permanent_memory.hpp"

namespace numatype::detail {
namespace {

constexpr unsigned fan_out_bits = 9;
constexpr unsigned fan_out = 1 << fan_out_bits;
constexpr unsigned page_shift = 12;
constexpr unsigned root_shift = page_shift + 3 * fan_out_bits;
static_assert(std::size_t{fan_out} << root_shift == all_addresses.size);

/// In place of a value: ask the child.
constexpr std::uint8_t mixed = 255;

}  // namespace

struct page_map::node {
  std::array<std::atomic<std::uint8_t>, fan_out> values;
  /// A child whose entry is no longer `mixed` is kept for the next time.
  std::array<std::atomic<node*>, fan_out> children;
};

namespace {

using node = page_map::node;

std::size_t index_of(std::uintptr_t address, unsigned shift) {
  return (address >> shift) % fan_out;
}

address_range entry_around(std::uintptr_t address, unsigned shift) {
  return {address >> shift << shift, std::size_t{1} << shift};
}

node* ensure(std::atomic<node*>& link) {
  if (link == nullptr) link = static_cast<node*>(allocate_for_good(sizeof(node)));
  return link;
}

/// The tree must be split at both ends.
void fill(node& parent, unsigned shift, address_range range, std::uint8_t value) {
  for (std::uintptr_t begin = range.begin; begin < range.end();) {
    const address_range entry = entry_around(begin, shift);
    const address_range part{begin, std::min(entry.end(), range.end()) - begin};
    const std::size_t index = index_of(begin, shift);
    if (part.size == entry.size) {
      parent.values[index].store(value, std::memory_order_release);
    } else {
      fill(*parent.children[index], shift - fan_out_bits, part, value);
    }
    begin = part.end();
  }
}

}  // namespace

page_map::run page_map::entry_at(std::uintptr_t address) const noexcept {
  const node* parent = root_.load(std::memory_order_acquire);
  if (parent == nullptr || !all_addresses.contains(address)) return {{address, ~address}, 0};
  for (unsigned shift = root_shift;; shift -= fan_out_bits) {
    const std::size_t index = index_of(address, shift);
    const std::uint8_t value = parent->values[index].load(std::memory_order_acquire);
    if (value != mixed) return {entry_around(address, shift), value};
    parent = parent->children[index].load(std::memory_order_relaxed);
  }
}

page_map::run page_map::first_run(address_range range) const noexcept {
  const run first = entry_at(range.begin);
  std::uintptr_t end = first.range.end();
  while (end < range.end()) {
    const run next = entry_at(end);
    if (next.value != first.value) break;
    end = next.range.end();
  }
  return {{range.begin, std::min(end, range.end()) - range.begin}, first.value};
}

/// Makes an entry begin at `address`.
bool page_map::split_at(std::uintptr_t address) noexcept {
  node* parent = ensure(root_);
  for (unsigned shift = root_shift; parent != nullptr; shift -= fan_out_bits) {
    if (entry_around(address, shift).begin == address) return true;
    const std::size_t index = index_of(address, shift);
    node* child = ensure(parent->children[index]);
    const std::uint8_t value = parent->values[index];
    if (child != nullptr && value != mixed) {
      for (auto& each : child->values) each.store(value, std::memory_order_relaxed);
      parent->values[index].store(mixed, std::memory_order_release);
    }
    parent = child;
  }
  return false;
}

std::size_t page_map::edges_touching(address_range range) const noexcept {
  const std::uintptr_t begin = range.begin != 0 ? range.begin - 1 : 0;
  std::size_t runs = 0;
  for_each_run({begin, range.end() + 1 - begin}, [&](address_range, unsigned) { ++runs; });
  return runs - 1;
}

bool page_map::prepare(address_range range) noexcept {
  return range.end() <= all_addresses.end() && split_at(range.begin) && split_at(range.end());
}

bool page_map::assign(address_range range, std::uint8_t value) noexcept {
  if (!prepare(range)) return false;
  edge_count_ -= edges_touching(range);
  fill(*root_, root_shift, range, value);
  edge_count_ += edges_touching(range);
  return true;
}

}  // namespace numatype::detail
