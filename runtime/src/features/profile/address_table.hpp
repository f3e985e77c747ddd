// An entry for each 2^Shift bytes of the address space. Entries start as zero, and take memory only
// near those that are written. No operation takes a lock or calls malloc.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <span>

#include "base/permanent_memory.hpp"
#include "base/runtime_section.hpp"
#include "machine/mappings.hpp"
#include "machine/page_locations.hpp"

namespace numatype::detail::profiling {

/// Visits the part of `range` that is in each resident page.
template <class Visit>
void for_each_resident_part(address_range range, Visit visit) {
  const std::size_t page = page_size();
  const std::uintptr_t first = range.begin / page * page;
  resident_pages walk({first, round_up(range.end(), page) - first});
  for (auto pages = walk.next_batch(); !pages.empty(); pages = walk.next_batch()) {
    for (void* each : pages) {
      const auto start = reinterpret_cast<std::uintptr_t>(each);
      const std::uintptr_t begin = std::max(start, range.begin);
      visit(address_range{begin, std::min(start + page, range.end()) - begin});
    }
  }
}

template <class T, unsigned Shift>
class address_table {
 public:
  static constexpr std::size_t step = std::size_t{1} << Shift;

  /// Call first. False if memory is short.
  bool open() noexcept {
    regions_ = static_cast<region*>(map_zeros(region_count * sizeof(region)));
    return regions_ != nullptr;
  }

  void close() noexcept {
    for_each_region([](std::uintptr_t, T* entries) { unmap_zeros(entries, region_bytes); });
    unmap_zeros(regions_, region_count * sizeof(region));
  }

  /// Null if nothing has been written near the address.
  T* find(std::uintptr_t address) const noexcept {
    if (address >> address_bits != 0) return nullptr;
    T* entries = regions_[address >> region_shift].load(std::memory_order_acquire);
    return entries != nullptr ? entries + (address % region_size >> Shift) : nullptr;
  }

  T get(std::uintptr_t address) const noexcept {
    const T* entry = find(address);
    return entry != nullptr ? *entry : T{};
  }

  /// Does nothing if memory is short.
  void set(std::uintptr_t address, T value) noexcept {
    T* entry = find(address);
    if (entry == nullptr) [[unlikely]]
      entry = add_region(address);
    if (entry != nullptr) *entry = value;
  }

  /// Of each step that begins in the range.
  void clear(address_range range) noexcept {
    for (std::uintptr_t at = round_up(range.begin, step); at < range.end();) {
      T* entry = find(at);
      if (entry != nullptr && *entry != T{}) *entry = T{};
      at = entry != nullptr ? at + step : round_up(at + 1, region_size);
    }
  }

  /// Visits (address, entry) for those that are not zero, in order, in the regions that `is_wanted`
  /// says so of.
  template <class Test, class Visit>
  void for_each(Test is_wanted, Visit visit) const {
    for_each_region([&](std::uintptr_t base, T* entries) {
      if (!is_wanted(address_range{base, region_size})) return;
      for_each_set(std::span(entries, region_size >> Shift),
                   [&](std::size_t index, T value) { visit(base + (index << Shift), value); });
    });
  }

  /// From the first address that has an entry to the last.
  address_range bounds() const noexcept {
    address_range all;
    for_each_region([&](std::uintptr_t base, T*) {
      if (all.size == 0) all.begin = base;
      all.size = base + region_size - all.begin;
    });
    return all;
  }

 private:
  using region = std::atomic<T*>;

  static constexpr unsigned address_bits = 48;
  static constexpr unsigned region_shift = 30;
  static constexpr std::size_t region_size = std::size_t{1} << region_shift;
  static constexpr std::size_t region_count = std::size_t{1} << (address_bits - region_shift);
  static constexpr std::size_t region_bytes = (region_size >> Shift) * sizeof(T);

  template <class Entry, class Visit>
  static void for_each_set(std::span<Entry> all, Visit visit) {
    const auto first = reinterpret_cast<std::uintptr_t>(all.data());
    for_each_resident_part({first, all.size_bytes()}, [&](address_range part) {
      const std::size_t end = (part.end() - first) / sizeof(Entry);
      for (std::size_t index = (part.begin - first) / sizeof(Entry); index < end; ++index) {
        if (all[index]) visit(index, all[index]);
      }
    });
  }

  template <class Visit>
  void for_each_region(Visit visit) const {
    for_each_set(std::span(regions_, region_count),
                 [&](std::size_t index, T* entries) { visit(index << region_shift, entries); });
  }

  [[gnu::noinline]] T* add_region(std::uintptr_t address) noexcept {
    if (address >> address_bits != 0) return nullptr;
    const runtime_section section;
    auto* fresh = static_cast<T*>(map_zeros(region_bytes));
    T* none = nullptr;
    if (fresh != nullptr &&
        !regions_[address >> region_shift].compare_exchange_strong(none, fresh)) {
      unmap_zeros(fresh, region_bytes);
    }
    return find(address);
  }

  region* regions_ = nullptr;
};

}  // namespace numatype::detail::profiling
